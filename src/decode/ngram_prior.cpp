#include "decode/ngram_prior.hpp"

#include <algorithm>

#include "decode/costs.hpp"
#include "network/scores.hpp"

namespace recto {
namespace {

using enum CharacterKind;

// A hyphen may break a word anywhere.
constexpr int most_for_end_at_hyphen = 2 * log_one;
constexpr int usual_letter = 2000;  // What the n-grams charge for one.

// Under what the commonest words of that length cost.
int entry_cost(int length) { return -1700 * std::min(length, 3) - 800 * std::max(length - 3, 0); }

bool is_usually_attached(std::string_view sign) {
  constexpr std::array<std::string_view, 12> signs{"\"", "“", "”", "'", "‘", "’",
                                                   ",",  ";", "!", "?", "(", ")"};
  return std::ranges::find(signs, sign) != signs.end();
}

bool marks_address(std::string_view sign, const NgramPrior::State& before) {
  return sign == "@" || (sign == "/" && before.after_colon);
}

bool is_hexadecimal(std::string_view character) {
  return character.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

int NgramPrior::State::least_cost() const {
  const int least = std::min(closed + std::min(known, code), as_entry);
  // So that an entry that is no word of the language lasts in the beam until it is whole.
  return entry_count > 0 && entry_length > 0 ? std::min(least, entry_cost(entry_length)) : least;
}

uint32_t NgramPrior::State::signature() const {
  uint64_t hash = context.labels << 8 | uint64_t(last) << 4 | uint64_t(in_run) << 3 |
                  uint64_t(known < code) << 2 | uint64_t(is_address) << 1 |
                  uint64_t(as_entry < impossible);
  hash ^= uint64_t(before_last) << 56;
  for (const uint32_t node : std::span(entries).first(entry_count))
    hash = (hash ^ node) * 0x9E3779B97F4A7C15;
  return uint32_t(hash * 0x9E3779B97F4A7C15 >> 32);
}

NgramPrior::State NgramPrior::start() const {
  return {.context = spelling_ != nullptr ? spelling_->word_start() : NgramContext{},
          .entry_count = uint8_t(user_entries_.empty() ? 0 : 1),
          .starts_line = true};
}

NgramPrior::State NgramPrior::advanced(const State& state, int id, int64_t& settled_cost) const {
  const AlphabetEntry& entry = alphabet_[id];
  State next = state;
  if (entry.kind == space) {
    settled_cost += end_token(next) + costs_.space;
    // A stop after a capital is an initial's, and one after a digit may be an ordinal's.
    const bool ends_clause = state.before_last == lower || state.last == comma;
    return {.context = next.context,
            .entry_count = uint8_t(user_entries_.empty() ? 0 : 1),
            .before_last = ends_clause ? state.last : space,
            .starts_line = state.starts_line};
  }
  if (entry.kind == digit || is_letter(entry.kind) || (entry.label != no_label && state.in_run)) {
    extend_run(next, entry);
  } else {
    close_run(next, entry.kind == hyphen);
    add_sign(next, entry);
  }
  if (state.entry_count > 0 || state.as_entry < impossible) follow_entries(next, id);
  next.is_lone_mark = state.last == space && is_usually_attached(entry.text);
  next.after_colon = entry.text == ":" && state.last == lower;
  next.before_last = state.last;
  next.last = entry.kind;
  return next;
}

TokenEnd NgramPrior::ended(State state, bool /*ends_line*/) const {
  const int cost = end_token(state);
  return {cost, state.was_known || state.as_entry < impossible};
}

int NgramPrior::end_token(State& state) const {
  close_run(state, false);
  return std::min(state.closed + (state.is_lone_mark ? costs_.lone_mark : 0), state.as_entry);
}

int NgramPrior::weighed(int spelling_cost) const {
  return spelling_cost * costs_.spelling / log_one;
}

void NgramPrior::extend_run(State& state, const AlphabetEntry& entry) const {
  const CharacterKind kind = entry.kind;
  if (state.last == space) {
    if (state.before_last != stop && kind == upper) state.closed += costs_.capital;
    if (state.before_last == stop && kind == lower) state.closed += costs_.lower_after_stop;
    if (state.before_last == comma && kind == upper) state.closed += costs_.capital_after_comma;
  }
  if (state.is_address) {
    // As much as a usual word, so that nothing is gained by ending the address early.
    const int letter = costs_.word_letter + weighed(usual_letter);
    state.closed = std::max(state.closed + (spelling_ != nullptr ? letter : 0), -impossible);
    return;
  }
  const bool had_both = state.in_run && state.known == impossible;  // Letters and digits.
  if (!state.in_run) {
    state.in_run = true;
    state.known = kind == digit ? costs_.number : costs_.word;
    state.code = costs_.code;
    // It may be the rest of a word from the line before.
    if (state.starts_line && kind == lower) state.context = {};
    state.starts_line = false;
    state.is_hexadecimal = true;
  } else if ((kind == digit) != (state.last == digit)) {
    state.known = impossible;
    state.code += costs_.letter_by_digit;
  }
  if (had_both && spelling_ != nullptr && state.is_hexadecimal &&
      (entry.text == "l" || entry.text == "o"))
    state.code += costs_.look_alike_in_hexadecimal;
  state.is_hexadecimal = state.is_hexadecimal && is_hexadecimal(entry.text);

  int known = costs_.digit;
  int code = costs_.digit;
  if (kind != digit) {
    known = impossible;
    const bool has_accent = is_letter(kind) && entry.text.size() > 1 && entry.text != "ſ";
    code = costs_.code_letter + (has_accent ? costs_.code_accent : 0);
    if (spelling_ != nullptr && entry.label != no_label && state.known < impossible) {
      known = weighed(spelling_->advance(state.context, entry.label)) + costs_.word_letter +
              (has_accent ? costs_.word_accent : 0);
    }
    if (entry.text == "ſ") state.closed += costs_.long_s;
    if ((state.last == lower && kind == upper) ||
        (state.before_last == upper && state.last == upper && kind == lower)) {
      state.closed += costs_.case_change;
    }
  }
  const auto sum = [](int a, int b) {
    return a == impossible || b == impossible ? impossible
                                              : std::clamp(a + b, -impossible, impossible);
  };
  state.known = sum(state.known, known);
  state.code = std::min(state.code + code, impossible / 2);
}

void NgramPrior::close_run(State& state, bool at_hyphen) const {
  if (!state.in_run) return;
  if (spelling_ != nullptr && state.known < impossible && state.last != digit) {
    const int end = spelling_->advance(state.context, word_end);
    state.known += weighed(at_hyphen ? std::min(end, most_for_end_at_hyphen) : end);
  }
  state.was_known = state.known < state.code;
  if (spelling_ != nullptr && (!state.was_known || state.last == digit))
    state.context = spelling_->word_start();
  state.closed =
      std::clamp(state.closed + std::min(state.known, state.code), -impossible, impossible / 2);
  state.known = state.code = 0;
  state.in_run = false;
}

void NgramPrior::add_sign(State& state, const AlphabetEntry& entry) const {
  if (marks_address(entry.text, state)) {
    // What came before was no word either, and need not have been spelt like one.
    if (!state.is_address) state.closed = std::min(state.closed, costs_.code);
    state.is_address = true;
    state.was_known = false;
  }
  const int sign = entry.script_mark != 0                      ? cost::script_mark
                   : entry.kind == stop || entry.kind == comma ? costs_.stop_or_comma
                   : entry.kind == symbol                      ? costs_.symbol
                                                               : costs_.mark;
  state.closed = std::clamp(state.closed + sign, -impossible, impossible / 2);
}

// An entry may have punctuation on either side.
void NgramPrior::follow_entries(State& state, int id) const {
  const CharacterKind kind = alphabet_[id].kind;
  const State before = state;
  state.entry_count = 0;
  state.as_entry = is_punctuation(kind) ? before.as_entry : impossible;
  const auto visit = [&](uint32_t node, std::optional<int> ends_entry) {
    state.entry_length = std::min(before.entry_length + 1, 20);
    if (ends_entry) state.as_entry = cost::user_entry + entry_cost(state.entry_length);
    if (state.entry_count < state.entries.size()) state.entries[state.entry_count++] = node;
  };
  for (const uint32_t node : std::span(before.entries).first(before.entry_count)) {
    user_entries_.follow(node, id, kind, visit);
    if (node == EntryTrie::root && is_punctuation(kind) && state.entry_count < state.entries.size())
      state.entries[state.entry_count++] = node;
  }
}

}  // namespace recto
