#include "decode/lexicon.hpp"

#include <algorithm>
#include <span>

#include "decode/common_words.hpp"
#include "decode/costs.hpp"
#include "decode/user_entries.hpp"

namespace recto {
namespace {

using Part = Cursor::Part;
using Case = Cursor::Case;

constexpr int word_slot = 0;  // In the punctuation graph.
constexpr int any_digit = 0;  // In the number graph.

std::span<const Cursor> cursors_of(const TokenState& state) {
  return std::span(state.cursors).first(state.count);
}

void end_word(uint32_t trailing_node, int cost, TokenState& next) {
  next.known = std::min(next.known, cost);
  next.add({trailing_node, 0, cost, Part::trailing, Case::start});
}

// The same in known and in unknown tokens.
int mark_cost(Shape last, Shape mark) {
  const bool usual =
      (mark == Shape::stop || mark == Shape::comma) && last != Shape::space && last < Shape::hyphen;
  return usual ? cost::stop_or_comma : cost::mark;
}

// What one more character costs a token that no dictionary has.
int shape_cost(const TokenState& state, Shape next) {
  const Shape last = state.last;
  if (next == Shape::symbol) return cost::unknown_symbol;
  if (is_punctuation(next)) return mark_cost(state.last, next);
  if (next == Shape::digit) {
    return is_letter(last) ? cost::letter_by_digit : 0;
  }
  if (last == Shape::digit) return cost::unknown_letter + cost::letter_by_digit;
  if ((last == Shape::lower && next == Shape::upper) ||
      (state.before_last == Shape::upper && last == Shape::upper && next == Shape::lower)) {
    return cost::unknown_letter + cost::case_change;
  }
  const bool split = last >= Shape::stop && is_letter(state.before_last);
  return cost::unknown_letter + (split ? cost::inner_mark : 0);
}

// What it costs to start a token with this shape.
int context_cost(Context before, Shape first) {
  switch (before) {
    case Context::stop:
      return first == Shape::lower ? cost::small_after_stop : 0;
    case Context::comma:
      return first == Shape::upper ? cost::capital_after_comma : 0;
    case Context::capitals:
      return first == Shape::lower ? cost::small_after_capitals : 0;
    case Context::number:
      return is_letter(first) ? cost::letter_after_number : 0;
    case Context::small_word:

      return first == Shape::digit ? cost::digit_after_word : 0;
    default:
      return 0;
  }
}

Context context_after(const TokenState& state, Shape next) {
  switch (next) {
    case Shape::lower:
      return state.last == Shape::space || state.context == Context::small_word
                 ? Context::small_word
                 : Context::other;
    case Shape::upper:
      return state.last == Shape::upper ? Context::capitals : Context::other;
    case Shape::digit:
      return Context::number;
    case Shape::stop:
      return state.last == Shape::lower && is_letter(state.before_last) ? Context::stop
                                                                        : Context::other;
    case Shape::comma:
      return Context::comma;
    default:
      return Context::other;
  }
}

}  // namespace

int TokenState::least_cost() const {
  int least = std::min({unknown, known, broken});
  for (const Cursor& cursor : cursors_of(*this)) least = std::min(least, cursor.cost);
  return least;
}

int TokenState::final_cost(bool ends_line) const {
  if (last == Shape::space) return 0;
  return std::min({unknown, known, ends_line ? broken : impossible}) + cost::token;
}

uint32_t TokenState::signature() const {
  uint32_t hash = uint32_t(context) << 8 | uint32_t(last) << 1 | (is_known() ? 1 : 0);
  for (const Cursor& cursor : cursors_of(*this)) {
    hash = (hash ^ (cursor.node << 3) ^ uint32_t(cursor.part)) * 0x9E3779B1U;
  }
  return hash;
}

void TokenState::add(const Cursor& cursor) {
  for (Cursor& other : std::span(cursors).first(count)) {
    if (other.node == cursor.node && other.part == cursor.part &&
        other.letter_case == cursor.letter_case) {
      if (cursor.cost < other.cost) other = cursor;
      return;
    }
  }
  if (count < capacity) {
    cursors[count++] = cursor;
  } else if (Cursor& worst = *std::ranges::max_element(cursors, {}, &Cursor::cost);
             cursor.cost < worst.cost) {
    worst = cursor;
  }
}

Lexicon::Lexicon(const Model& model, const DecodeOptions& options)
    : alphabet_(make_alphabet(model, options)), dictionaries_(model.dictionaries()) {
  if (!options.word_dictionary) dictionaries_.words = {};
  if (!options.number_dictionary) dictionaries_.numbers = {};
  if (!options.punctuation_dictionary) dictionaries_.punctuation = {};
  user_entries_ = user_entries(alphabet_, options);
  if (!dictionaries_.words.empty()) common_words_ = common_words(model.language(), alphabet_);
  start_.unknown = cost::unknown_token;
  await_word(Dawg::root, 0, start_);
}

TokenState Lexicon::advanced(const TokenState& state, int id, int64_t& closed_cost) const {
  const Shape shape = alphabet_[id].shape;
  if (shape == Shape::space) {
    closed_cost += state.final_cost(false);
    TokenState next = start_;
    next.context = state.context;
    return next;
  }
  // Scripts without spaces make one token of each run of their letters.
  if ((shape == Shape::unspaced) != (state.last == Shape::unspaced)) {
    closed_cost += state.final_cost(false);
    return within_token(start_, id);
  }
  TokenState next = within_token(state, id);
  if (state.last == Shape::space) {
    closed_cost += context_cost(state.context, shape);
    if (state.context == Context::line_start && shape == Shape::lower)
      next.unknown += cost::word_tail;
  }
  return next;
}

TokenState Lexicon::after_token(std::span<const int> ids) const {
  TokenState state = start_;
  for (const int id : ids) state = within_token(state, id);
  return state;
}

TokenState Lexicon::within_token(const TokenState& state, int id) const {
  const Shape shape = alphabet_[id].shape;
  TokenState next{.last = shape, .before_last = state.last, .context = context_after(state, shape)};
  if (shape == Shape::unspaced) {
    advance_unspaced(state, id, next);
    return next;
  }
  next.unknown = std::min(state.unknown + shape_cost(state, shape), TokenState::impossible);
  if (state.last == Shape::space) next.known = alphabet_[id].cost_alone.value_or(next.known);
  for (const Cursor& cursor : cursors_of(state)) {
    switch (cursor.part) {
      case Part::leading:
      case Part::trailing:
        if (shape >= Shape::hyphen) advance_punctuation(cursor, id, next);
        break;
      case Part::word:
        advance_word(cursor, id, next);
        break;
      case Part::number:
        if (const auto edge = follow(dictionaries_.numbers, cursor.node,
                                     shape == Shape::digit ? any_digit : id)) {
          step_to(cursor, *edge, next);
        }
        break;
      case Part::user_entry:
      case Part::common_word:
        trie_of(cursor.part)
            .follow(cursor.node, id, shape, [&](uint32_t node, std::optional<int> entry_cost) {
              if (entry_cost) end_word(cursor.trailing_node, cursor.cost + *entry_cost, next);
              next.add({node, cursor.trailing_node, cursor.cost, cursor.part, Case::start});
            });
        break;
    }
  }
  return next;
}

std::optional<Dawg::Edge> Lexicon::follow(const Dawg& dawg, uint32_t node, int id) const {
  const auto edge = dawg.follow(node, id);
  return edge || id == any_digit || alphabet_[id].plain == id
             ? edge
             : dawg.follow(node, alphabet_[id].plain);
}

// Any character may start a word, so a cursor sets out from each. The run's own cost is `unknown`,
// which falls to a cursor's whenever that completes a word.
void Lexicon::advance_unspaced(const TokenState& state, int id, TokenState& next) const {
  const int so_far = state.last == Shape::unspaced ? state.unknown : 0;
  next.unknown = std::min(so_far + cost::unspaced_start, TokenState::impossible);
  const auto step = [&](Cursor cursor) {
    const auto visit = [&](uint32_t node, std::optional<int> word_cost) {
      if (word_cost) next.unknown = std::min(next.unknown, cursor.cost + *word_cost);
      if (node != Dawg::dead_end) next.add({node, 0, cursor.cost, cursor.part, Case::as_listed});
    };
    if (cursor.part == Part::user_entry) {
      user_entries_.follow(cursor.node, id, Shape::unspaced, visit);
    } else if (const auto edge = dictionaries_.words.follow(cursor.node, id)) {
      visit(edge->target, edge->ends_word ? std::optional(0) : std::nullopt);
    }
  };
  const int fresh = next.unknown;
  if (state.last == Shape::unspaced) std::ranges::for_each(cursors_of(state), step);
  next.inside_word = next.unknown < fresh;
  step({Dawg::root, 0, fresh, Part::word, Case::start});
  if (!user_entries_.empty()) step({EntryTrie::root, 0, fresh, Part::user_entry, Case::start});
}

void Lexicon::advance_punctuation(Cursor cursor, int id, TokenState& next) const {
  const Shape shape = alphabet_[id].shape;
  if (cursor.part == Part::trailing && (shape == Shape::hyphen || shape == Shape::joiner)) {
    await_word(Dawg::root, cursor.cost + cost::compound, next);
  }
  const auto edge = follow(dictionaries_.punctuation, cursor.node, id);
  cursor.node = edge ? edge->target : Dawg::dead_end;
  cursor.cost += (edge ? 0 : cost::odd_punctuation) + mark_cost(next.before_last, shape);
  if (cursor.cost >= TokenState::impossible) return;
  if (cursor.part == Part::leading) {
    next.known = std::min(next.known, cursor.cost + cost::no_word);
    await_word(cursor.node, cursor.cost, next);
  } else {
    next.known = std::min(next.known, cursor.cost);
    next.add(cursor);
  }
}

void Lexicon::advance_word(Cursor cursor, int id, TokenState& next) const {
  const AlphabetEntry& entry = alphabet_[id];
  const Case before = cursor.letter_case;
  if (entry.shape == Shape::hyphen && before != Case::start) {
    next.broken = std::min(next.broken, cursor.cost + cost::broken_word);
  }
  if (entry.shape == Shape::lower) {
    if (before == Case::only_capitals) return;
    cursor.letter_case = Case::as_listed;
  } else if (before == Case::start) {
    cursor.letter_case = Case::capitals;
  }
  cursor.cost += is_letter(entry.shape) ? cost::word_letter : cost::word_mark;
  if (const auto edge = follow(dictionaries_.words, cursor.node, id)) step_to(cursor, *edge, next);

  if (entry.lower == id || before == Case::as_listed) return;
  if (before != Case::only_capitals) cursor.cost += cost::other_case;
  if (before != Case::start) cursor.letter_case = Case::only_capitals;
  if (const auto edge = dictionaries_.words.follow(cursor.node, entry.lower)) {
    step_to(cursor, *edge, next);
  }
}

// After leading punctuation may come more of it, or the start of any entry.
void Lexicon::await_word(uint32_t leading_node, int cost, TokenState& next) const {
  const auto slot = dictionaries_.punctuation.follow(leading_node, word_slot);
  const uint32_t trailing_node = slot ? slot->target : Dawg::dead_end;
  next.add({leading_node, 0, cost, Part::leading, Case::start});
  if (!dictionaries_.words.empty())
    next.add({Dawg::root, trailing_node, cost, Part::word, Case::start});
  if (!dictionaries_.numbers.empty()) {
    next.add({Dawg::root, trailing_node, cost + cost::number, Part::number, Case::start});
  }
  for (const Part part : {Part::user_entry, Part::common_word}) {
    if (!trie_of(part).empty()) next.add({EntryTrie::root, trailing_node, cost, part, Case::start});
  }
}

void Lexicon::step_to(Cursor cursor, Dawg::Edge edge, TokenState& next) {
  if (edge.ends_word) end_word(cursor.trailing_node, cursor.cost, next);
  cursor.node = edge.target;
  if (cursor.node != Dawg::dead_end) next.add(cursor);
}

}  // namespace recto
