#include "decode/written_scores.hpp"

#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto::test {
namespace {

int16_t log_of(int percent) {
  return int16_t(percent == 0 ? log_floor : std::lround(std::log(percent / 100.0) * log_one));
}

std::string take_character(std::string_view& text) {
  std::string character;
  append_utf8(character, take_code_point(text));
  return character;
}

std::span<const uint16_t> take_codes(const Model& model, std::string_view& script) {
  const std::string character = take_character(script);
  const auto id = find_character(model.charset(), character);
  ck_assert_msg(id.has_value(), "the model lacks %s", character.c_str());
  return model.recoder().codes_of(*id);
}

Step doubtful_step(const Model& model, std::string_view choices) {
  Step step{};
  int rest = 100;
  for (; !choices.empty(); choices.remove_prefix(2)) {
    const uint16_t code = take_codes(model, choices)[0];
    const int percent = std::stoi(std::string(choices.substr(0, 2)));
    step.best[step.count++] = {code, log_of(percent)};
    rest -= percent;
  }
  step.null_log_p = log_of(rest);
  return step;
}

Bidi bidi_of(std::string_view character) {
  const char32_t point = take_code_point(character);
  if (point >= U'0' && point <= U'9') return Bidi::number;
  if (point == U',' || point == U'.' || point == U':') return Bidi::common_separator;
  if (point == U'%') return Bidi::number_terminator;
  if (point >= U'א' && point <= U'ת') return Bidi::right_to_left;
  return point >= U'A' ? Bidi::left_to_right : Bidi::neutral;
}

}  // namespace

LineScores scores_for(const Model& model, std::string_view script) {
  LineScores scores;
  while (!script.empty()) {
    if (script.starts_with('{')) {
      scores.push_back(doubtful_step(model, take_until(script, '}').substr(1)));
      continue;
    }
    for (const uint16_t code : take_codes(model, script)) {
      scores.push_back({.null_log_p = log_floor, .count = 1, .best = {{{code, 0}}}});
    }
    scores.push_back({});
  }
  return scores;
}

std::string text_of(const Reading& reading) {
  std::string text;
  for (const ReadWord& word : reading) {
    if (word.space_before && !text.empty()) text += ' ';
    text += word.text();
  }
  return text;
}

Reading reading_of(std::string_view printed, int cost, int language) {
  Reading reading;
  bool after_space = true;
  for (int left = 0; !printed.empty(); left += 10) {
    const std::string character = take_character(printed);
    if (character != " ") {
      if (after_space) reading.push_back({.characters = {}, .cost = cost, .language = language});
      reading.back().characters.push_back({character, left, left + 10, 99'000, bidi_of(character)});
    }
    after_space = character == " ";
  }
  return reading;
}

}  // namespace recto::test
