#include "http.h"

#include <curl/curl.h>

#include "drydock/contract/limits.h"
#include "drydock/system/environment.h"

namespace drydock::decision {
namespace {

constexpr std::size_t kMostReplyBytes = kMiB;

template <auto kFree>
using Freeing = decltype([](auto* pointer) { kFree(pointer); });

std::size_t keep_bytes(char* bytes, std::size_t, std::size_t count, void* body) {
  static_cast<std::string*>(body)->append(bytes, count);
  return count;
}

int stop_if_cancelled(void* cancellation, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const Cancellation*>(cancellation)->check() ? 0 : 1;
}

}  // namespace

std::optional<Address> parse_address(const std::string& url, const char* usual_path) {
  const std::unique_ptr<CURLU, Freeing<curl_url_cleanup>> parsed(curl_url());
  const auto part = [&](CURLUPart which) -> std::string {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const std::unique_ptr<char, Freeing<curl_free>> owner(text);
    return text == nullptr ? "" : text;
  };
  if (url.contains('\0') ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK)
    return {};
  const std::string scheme = part(CURLUPART_SCHEME);
  if ((scheme != "http" && scheme != "https") || url.find_first_of("?#") != std::string::npos)
    return {};
  if (part(CURLUPART_PATH) == "/") curl_url_set(parsed.get(), CURLUPART_PATH, usual_path, 0);
  const std::string host = part(CURLUPART_HOST);
  return Address{part(CURLUPART_URL), part(CURLUPART_PATH), scheme == "https",
                 host == "127.0.0.1" || host == "[::1]" || host == "localhost"};
}

// libcurl verifies the certificate and its name, and follows no redirect, unless told otherwise.
std::expected<Response, std::string> post_json(const Endpoint& endpoint, const std::string& body,
                                               const Cancellation& cancellation) {
  thread_local const std::unique_ptr<CURL, Freeing<curl_easy_cleanup>> handle(curl_easy_init());
  const std::unique_ptr<curl_slist, Freeing<curl_slist_free_all>> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"));
  if (endpoint.key)
    curl_slist_append(headers.get(), ("Authorization: Bearer " + *endpoint.key).c_str());

  Response response;
  CURL* const call = handle.get();
  curl_easy_reset(call);
  curl_easy_setopt(call, CURLOPT_URL, endpoint.url.c_str());
  // A proxy of the environment could read what is not encrypted.
  if (endpoint.url.starts_with("http:")) curl_easy_setopt(call, CURLOPT_PROXY, "");
  if (const auto authorities = from_environment("SSL_CERT_FILE"))
    curl_easy_setopt(call, CURLOPT_CAINFO, authorities->c_str());
  curl_easy_setopt(call, CURLOPT_USERAGENT, "drydock");
  curl_easy_setopt(call, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(call, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(call, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(call, CURLOPT_TIMEOUT_MS, static_cast<long>(endpoint.timeout.count()));
  curl_easy_setopt(call, CURLOPT_MAXFILESIZE, static_cast<long>(kMostReplyBytes));
  curl_easy_setopt(call, CURLOPT_WRITEFUNCTION, keep_bytes);
  curl_easy_setopt(call, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(call, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(call, CURLOPT_XFERINFOFUNCTION, stop_if_cancelled);
  curl_easy_setopt(call, CURLOPT_XFERINFODATA, &cancellation);
  if (const CURLcode code = curl_easy_perform(call); code != CURLE_OK)
    return std::unexpected(curl_easy_strerror(code));

  curl_off_t seconds = 0;
  curl_easy_getinfo(call, CURLINFO_RESPONSE_CODE, &response.status);
  curl_easy_getinfo(call, CURLINFO_RETRY_AFTER, &seconds);
  response.retry_after = std::chrono::seconds(seconds);
  return response;
}

}  // namespace drydock::decision
