#include "model/charset.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/profile.hpp"

namespace recto {
namespace {

// Ids 1 and 2 stand for pieces of characters in the engine that came before the network.
constexpr int first_real_id = 3;

[[noreturn]] void damaged() { throw Error(Status::bad_model, "the character set is malformed"); }

int number(std::string_view field, int otherwise, int base = 10) {
  int value = otherwise;
  std::from_chars(field.data(), field.data() + field.size(), value, base);
  return value;
}

// Models trained on old print keep some ligatures in the private use area.
std::string_view spelled_out(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> ligatures{
      {{"\uE003", "ct"}, {"\uE006", "ſh"}, {"\uE007", "ſi"}, {"\uE008", "ſl"}, {"\uE009", "ſſ"}}};
  for (const auto& [ligature, letters] : ligatures) {
    if (text == ligature) return letters;
  }
  return text;
}

CharsetEntry parse_entry(std::string_view line, int id, int count) {
  const auto field = [&line] { return take_until(line, ' '); };
  const auto id_field = [&] {
    const int other = number(field(), id);
    return other >= 0 && other < count ? other : id;
  };

  CharsetEntry entry;
  entry.text = spelled_out(field());
  if (entry.text.empty() || !is_utf8(entry.text)) damaged();
  const int properties = number(field(), 0, 16);
  entry.letter = (properties & 0x1) != 0;
  entry.lower = (properties & 0x2) != 0;
  entry.upper = (properties & 0x4) != 0;
  entry.digit = (properties & 0x8) != 0;
  entry.punctuation = (properties & 0x10) != 0;

  std::string_view script = field();
  if (script.find(',') != std::string_view::npos) script = field();  // Those were the metrics.
  entry.unspaced = script_named(script).unspaced;
  entry.other_case = id_field();
  entry.direction = uint8_t(number(field(), 0));
  entry.mirror = id_field();

  const bool placeholder = entry.text == "Joined" || entry.text.starts_with("|Broken|");
  if (id == space_id || (id < first_real_id && placeholder)) {
    return {.text = id == space_id ? " " : "", .other_case = id, .mirror = id};
  }
  return entry;
}

}  // namespace

Charset parse_charset(std::string_view& text) {
  const int count = number(take_until(text, '\n'), 0);
  if (count < 1 || size_t(count) > text.size() / 2) damaged();
  Charset charset;
  charset.reserve(size_t(count));
  for (int id = 0; id < count; ++id) {
    charset.push_back(parse_entry(take_until(text, '\n'), id, count));
  }
  return charset;
}

std::optional<int> find_character(const Charset& charset, std::string_view text) {
  const auto found = std::ranges::find(charset, text, &CharsetEntry::text);
  if (text.empty() || found == charset.end()) return std::nullopt;
  return int(found - charset.begin());
}

}  // namespace recto
