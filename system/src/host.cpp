#include "drydock/system/host.h"

#include <array>
#include <cstdlib>

#include "drydock/system/environment.h"
#include "drydock/system/installation.h"

namespace drydock {
namespace {

constexpr const char* kCertificatesVariable = "SSL_CERT_FILE";
constexpr std::array kCertificateBundles{
    "/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch
    "/etc/pki/tls/certs/ca-bundle.crt",    // Red Hat
    "/etc/ssl/ca-bundle.pem",              // SUSE
    "/etc/ssl/cert.pem",
};

}  // namespace

Path trusted_certificates() {
  if (const auto named = from_environment(kCertificatesVariable)) return *named;
  std::error_code ignored;
  for (const Path bundle : kCertificateBundles)
    if (is_regular_file(bundle, ignored)) return bundle;
  // A checkout's toolchain has some. An installation brings none, since they would go stale.
  const Path own = toolchain_folder() / "ssl/cacert.pem";
  return is_regular_file(own, ignored) ? own : kCertificateBundles.front();
}

void trust_system_certificates() {
  setenv(kCertificatesVariable, trusted_certificates().c_str(), 1);  // NOLINT(*-mt-unsafe)
}

}  // namespace drydock
