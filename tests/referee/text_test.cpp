#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "support.h"

namespace drydock::referee {
namespace {

struct TextCase {
  std::string_view name;
  std::string_view text;
  std::string_view expected;
};

const auto kTexts = std::to_array<TextCase>({
    {"OtherScriptsStay", "é将🐟", "é将🐟"},
    {"ControlsBecomeSpaces", "a\n\x1b\x7f", "a   "},
    {"EightBitControl", "\xc2\x9b", " "},
    {"LineSeparator", "\u2028", " "},
    {"StrayByte", "a\x80z", "a\uFFFDz"},
    {"CutShort", "\xe5\xb0", "\uFFFD\uFFFD"},
    {"Overlong", "\xc0\xaf", "\uFFFD\uFFFD"},
    {"Surrogate", "\xed\xa0\x80", "\uFFFD\uFFFD\uFFFD"},
    {"BeyondUnicode", "\xf4\x90\x80\x80", "\uFFFD\uFFFD\uFFFD\uFFFD"},
    {"LimitCountsCharacters", "将将将将将", "将将将将..."},
});

using Printable = testing::TestWithParam<TextCase>;

TEST_P(Printable, IsOneSafeLine) { EXPECT_EQ(printable(GetParam().text, 4), GetParam().expected); }

INSTANTIATE_TEST_SUITE_P(Referee, Printable, testing::ValuesIn(kTexts), kRowName);

TEST(AnyBytes, BecomeTextThatJsonTakes) {
  for (std::uint32_t seed = 1; seed <= 5000; ++seed) {
    std::minstd_rand random(seed);
    std::string bytes(12, ' ');
    for (char& byte : bytes) byte = static_cast<char>(0x70 + random() % 0x90);
    ASSERT_NO_THROW(nlohmann::json(printable(bytes)).dump());
  }
}

TEST(Quote, EscapesAndBounds) {
  EXPECT_EQ(quote(std::string_view("a\0\"\\\xff", 5)), R"("a\x00\x22\x5c\xff")");
  EXPECT_EQ(quote("0123456789abcdefg"), R"("0123456789abcdef...")");
}

}  // namespace
}  // namespace drydock::referee
