#include "sponsors/logos.h"

#include <webp/decode.h>

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "sponsors/links.h"

namespace drydock::server {
namespace {

// Its size is known to be small before any of it is decoded.
Answer<WebPBitstreamFeatures> check_image(const Config& config, std::string_view image) {
  if (std::ssize(image) > config.logo_bytes)
    return refuse("logo_too_large", std::format("The logo has {} bytes, and may have {}",
                                                image.size(), config.logo_bytes));
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.data());
  WebPBitstreamFeatures features{};
  // The library also takes a stream with no container, which browsers do not.
  if (!image.starts_with("RIFF") ||
      WebPGetFeatures(bytes, image.size(), &features) != VP8_STATUS_OK)
    return refuse("invalid_logo", "The body is not a WebP image");
  if (features.has_animation != 0) return refuse("invalid_logo", "The logo is animated");
  if (features.width > config.logo_width || features.height > config.logo_height)
    return refuse("logo_too_large",
                  std::format("The logo is {} x {} pixels, and must fit {} x {}", features.width,
                              features.height, config.logo_width, config.logo_height));
  const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> pixels(
      WebPDecodeRGBA(bytes, image.size(), nullptr, nullptr), WebPFree);
  if (!pixels) return refuse("invalid_logo", "The logo is damaged, or cut short");
  return features;
}

Answer<Entry> sponsored_engine(const Moment& at, const Sponsor& sponsor, std::string_view name) {
  return find_engine(at.sql, name).and_then([&](Entry engine) -> Answer<Entry> {
    const auto link = engine.author.and_then(std::bind_front(link_of, std::cref(at)));
    if (link && link->sponsor.id == sponsor.id) return engine;
    return refuse("not_linked",
                  std::format("{} is by no author that is linked to {}", name, sponsor.name));
  });
}

}  // namespace

std::optional<Logo> logo_of(const Moment& at, const Entry& engine) {
  const auto rows = at.sql.all<std::string, int, int, Id, Time>(
      "SELECT sha256, width, height, sponsor, set_at FROM logos WHERE engine = ?", {engine.id});
  if (rows.empty()) return {};
  const auto& [hash, width, height, sponsor, set_at] = rows.front();
  return Logo{hash, width, height, sponsor_with_id(at, sponsor), set_at};
}

std::optional<std::string> logo_image(const Moment& at, std::string_view hash) {
  const auto owners =
      sponsors_where(at, "id IN (SELECT sponsor FROM logos WHERE sha256 = ?)", {hash});
  if (std::ranges::none_of(owners, &Sponsor::is_live)) return {};
  return at.sql.value<std::string>("SELECT image FROM logos WHERE sha256 = ? LIMIT 1", {hash});
}

Answer<> set_logo(const Moment& at, const Sponsor& sponsor, std::string_view engine,
                  std::string_view image) {
  return check_is_live(sponsor)
      .and_then([&] { return sponsored_engine(at, sponsor, engine); })
      .and_then([&](const Entry& entry) {
        return check_image(at.config, image).transform([&](const WebPBitstreamFeatures& size) {
          at.sql.run(
              "REPLACE INTO logos VALUES (?, ?, ?, ?, ?, ?, ?)",
              {entry.id, sponsor.id, at.now, sha256(image), size.width, size.height, Bytes{image}});
        });
      });
}

Answer<> take_logo_down(const Moment& at, const Sponsor& sponsor, std::string_view engine) {
  return sponsored_engine(at, sponsor, engine).transform([&](const Entry& entry) {
    erase_logo(at.sql, entry);
  });
}

bool erase_logo(Sql& sql, const Entry& engine) {
  return sql.run("DELETE FROM logos WHERE engine = ?", {engine.id}) != 0;
}

}  // namespace drydock::server
