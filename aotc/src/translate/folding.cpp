#include "translate/folding.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <optional>
#include <ranges>
#include <vector>

#include "drydock/contract/text.h"

namespace drydock {
namespace {

// Keeps clang's recursion shallow, and the work here linear.
constexpr std::size_t kMaxExpressionBytes = 400;
constexpr std::size_t kMaxHeld = 32;

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string_view word_at(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

// Has `replace` append what stands for each name or number in `text`.
std::string replace_words(std::string_view text, const auto& replace) {
  std::string result;
  while (!text.empty()) {
    const std::string_view word = word_at(text);
    if (word.empty())
      result += text.front();
    else
      replace(word, result);
    text.remove_prefix(std::max(word.size(), 1UZ));
  }
  return result;
}

// A variable such as var_i3: the fourth place on the stack, when it holds an i32.
struct Place {
  std::string_view type;
  std::size_t height;
};

std::optional<Place> place_of(std::string_view word) {
  constexpr std::string_view kLetters = "ijfdore";
  constexpr std::array<std::string_view, 7> kTypes{"u32", "u64", "f32", "f64", "v128", "", ""};
  if (word.size() < 6 || !word.starts_with("var_") || !kLetters.contains(word[4])) return {};
  return Place{kTypes[kLetters.find(word[4])], parse_count(word.substr(5), ~0UZ).value()};
}

bool is_local(std::string_view word) {
  return word.starts_with("var_l") || word.starts_with("var_p");
}

// A branch moves its values down the stack one by one, while those above still count.
bool is_move(std::string_view line, std::string_view target) {
  const std::string_view source = line.substr(target.size() + 3);
  const std::string_view variable = word_at(source);
  return line[target.size() + 1] == '=' && place_of(variable) &&
         source.substr(variable.size()).starts_with(';');
}

// No memory, no call, no trap. A select stays a statement, or its arms would become branches.
bool only_computes(std::string_view expression) {
  constexpr std::array<std::string_view, 11> kHarmless{
      "u8", "s8", "u16", "s16", "u32", "s32", "u64", "s64", "f32", "f64", "w2c_m_expect"};
  bool is_pure = !expression.contains('?') && !expression.contains("->");
  replace_words(expression, [&](std::string_view word, std::string&) {
    is_pure = is_pure && (word.starts_with("var_") || word == "instance" ||
                          std::isdigit(static_cast<unsigned char>(word.front())) != 0 ||
                          std::ranges::contains(kHarmless, word));
  });
  return is_pure;
}

// wasm2c's "v128_load8_lane3(&instance->w2c_memory, " becomes operators.h's "v128_load8_lane_at(3,
// ".
std::string with_our_accessor(std::string_view line) {
  constexpr std::string_view kMemory = "(&instance->w2c_memory, ";
  constexpr std::string_view kLane = "_lane";
  const std::size_t at = line.find(kMemory);
  if (at == std::string_view::npos || !line.contains("(u64)(")) return std::string(line);
  const std::string_view name = line.substr(0, std::min(at, line.find("_default32")));
  const std::string_view rest = line.substr(at + kMemory.size());
  if (!name.contains(kLane)) return std::format("{}_at({}", name, rest);
  const std::size_t number = name.find(kLane) + kLane.size();
  return std::format("{}_at({}, {}", name.substr(0, number), name.substr(number), rest);
}

class Folder {
 public:
  void take(std::string_view original) {
    const std::string changed = with_our_accessor(original);
    const std::string_view line = changed;
    const std::string_view first = word_at(line);
    const bool is_one_statement = line.ends_with(';') && std::ranges::count(line, ';') == 1;
    if (is_one_statement && place_of(first) && line.contains("= ") && !is_move(line, first)) {
      assign_place(first, line.substr(first.size() + 1));
    } else if (is_one_statement && is_local(first) && is_in_body_) {
      assign_local(first, line);
    } else if (first == "if" || first == "switch") {
      const std::size_t end = line.find(')');
      const std::string head = consume(line.substr(0, end));
      release_all();
      write(head + std::string(line.substr(end)));
    } else if (is_one_statement && (line.ends_with(");") || line.starts_with("instance->"))) {
      write_effect(consume(line));
    } else {
      // Labels, jumps and all else find every value in its variable.
      if (line != "{") release_all();
      is_in_body_ = is_in_body_ || line == "FUNC_PROLOGUE;";
      write(line);
    }
  }

  std::string text;

 private:
  // An assignment that has not been written.
  struct Held {
    std::string variable;
    std::size_t height;
    std::string value;
    // A local or an integer, which depends on no other place.
    bool is_plain;
  };

  const Held* find(std::string_view variable) const {
    const auto held = std::ranges::find(held_, variable, &Held::variable);
    return held == held_.end() ? nullptr : &*held;
  }

  // `rest` is "= value;" or "+= value;".
  void assign_place(std::string_view variable, std::string_view rest) {
    const std::size_t equals = rest.find('=');
    const std::string_view operand = rest.substr(equals + 2, rest.size() - equals - 3);
    const std::string source =
        equals == 0 ? std::string(operand)
                    : std::format("{} {} {}", variable, rest.substr(0, equals), operand);
    if (source.contains('?')) release_computations();
    const std::string value = consume(source);
    const auto [type, height] = *place_of(variable);
    // A new value at this height means that whatever stood here or above has gone.
    std::erase_if(held_, [&](const Held& held) { return held.height >= height; });

    if (type.empty() || !only_computes(source) || value.size() > kMaxExpressionBytes) {
      write_effect(std::format("{} = {};", variable, value));
      return;
    }
    if (held_.size() == kMaxHeld) release_all();
    const bool is_plain = word_at(source) == source &&
                          (is_local(source) || (source.ends_with('u') || source.ends_with("ull")));
    // An operator on one type gives that type, and clang heeds a hint only with no cast around it.
    const bool needs_cast = equals == 0 && !source.starts_with("w2c_m_expect");
    std::string held = value;
    if (!is_plain) held = needs_cast ? std::format("(({})({}))", type, value) : '(' + value + ')';
    held_.push_back({std::string(variable), height, std::move(held), is_plain});
  }

  void assign_local(std::string_view local, std::string_view line) {
    const std::string statement = consume(line);
    if (std::ranges::contains(held_, local, &Held::value)) release_all();
    write_effect(statement);
  }

  // Puts held values in the place of their variables, and lets go of them.
  std::string consume(std::string_view source) {
    std::size_t lowest = ~0UZ;
    std::string result = replace_words(source, [&](std::string_view word, std::string& out) {
      const Held* held = find(word);
      out += held == nullptr ? word : held->value;
      if (held != nullptr) lowest = std::min(lowest, held->height);
    });
    std::erase_if(held_, [&](const Held& held) { return held.height >= lowest; });
    return result;
  }

  void write_effect(std::string_view statement) {
    release_computations();
    write(statement);
  }

  // Lowest first, since a value may read the places above its own.
  void release_if(const auto& must) {
    std::erase_if(held_, [&](const Held& held) {
      if (must(held)) write(std::format("{} = {};", held.variable, held.value));
      return must(held);
    });
  }
  void release_computations() {
    release_if([](const Held& held) { return !held.is_plain; });
  }
  void release_all() {
    release_if([](const Held&) { return true; });
  }

  void write(std::string_view line) { text.append(line).push_back('\n'); }

  std::vector<Held> held_;
  bool is_in_body_ = false;
};

}  // namespace

std::string fold_statements(std::string_view function) {
  Folder folder;
  for (const auto line : function | std::views::split('\n')) folder.take(std::string_view(line));
  return std::move(folder.text);
}

}  // namespace drydock
