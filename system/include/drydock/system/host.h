// The files of the machine's own that Drydock reads.
#pragma once

#include "drydock/system/file.h"

namespace drydock {

inline constexpr const char* kPgnExtractOpenings = "/usr/share/pgn-extract/eco.pgn";

// The authorities that TLS trusts: SSL_CERT_FILE, or else the system's. It may not exist.
Path trusted_certificates();

// OpenSSL and libcurl would look where the toolchain was when Drydock was built. This changes the
// environment, so it comes before any thread.
void trust_system_certificates();

}  // namespace drydock
