#include "decode/lexicon.hpp"

#include <algorithm>
#include <span>

#include "decode/costs.hpp"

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
int mark_cost(CharacterKind last, CharacterKind mark) {
  const bool usual = (mark == CharacterKind::stop || mark == CharacterKind::comma) &&
                     last != CharacterKind::space && last < CharacterKind::hyphen;
  return usual ? cost::stop_or_comma : cost::mark;
}

// What one more character costs a token that no dictionary has.
int unknown_character_cost(const TokenState& state, CharacterKind next) {
  const CharacterKind last = state.last;
  if (next == CharacterKind::symbol) return cost::unknown_symbol;
  if (is_punctuation(next)) return mark_cost(state.last, next);
  if (next == CharacterKind::digit) {
    return is_letter(last) ? cost::letter_by_digit : 0;
  }
  if (last == CharacterKind::digit) return cost::unknown_letter + cost::letter_by_digit;
  if ((last == CharacterKind::lower && next == CharacterKind::upper) ||
      (state.before_last == CharacterKind::upper && last == CharacterKind::upper &&
       next == CharacterKind::lower)) {
    return cost::unknown_letter + cost::case_change;
  }
  const bool split = last >= CharacterKind::stop && is_letter(state.before_last);
  return cost::unknown_letter + (split ? cost::inner_mark : 0);
}

// What it costs to start a token with this kind of character.
int context_cost(Context before, CharacterKind first) {
  switch (before) {
    case Context::stop:
      return first == CharacterKind::lower ? cost::lower_after_stop : 0;
    case Context::comma:
      return first == CharacterKind::upper ? cost::capital_after_comma : 0;
    case Context::capitals:
      return first == CharacterKind::lower ? cost::lower_after_capitals : 0;
    case Context::number:
      return is_letter(first) ? cost::letter_after_number : 0;
    case Context::lower_word:
      return first == CharacterKind::digit ? cost::digit_after_word : 0;
    default:
      return 0;
  }
}

Context context_after(const TokenState& state, CharacterKind next) {
  switch (next) {
    case CharacterKind::lower:
      return state.last == CharacterKind::space || state.context == Context::lower_word
                 ? Context::lower_word
                 : Context::other;
    case CharacterKind::upper:
      return state.last == CharacterKind::upper ? Context::capitals : Context::other;
    case CharacterKind::digit:
      return Context::number;
    case CharacterKind::stop:
      return state.last == CharacterKind::lower && is_letter(state.before_last) ? Context::stop
                                                                                : Context::other;
    case CharacterKind::comma:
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
  if (last == CharacterKind::space) return 0;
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
  user_entries_ = recto::user_entries(options.user_lists, alphabet_);
  if (!dictionaries_.words.empty()) common_words_ = common_words(model.language(), alphabet_);
  start_.unknown = cost::unknown_token;
  add_start_cursors(Dawg::root, 0, start_);
}

TokenState Lexicon::advanced(const TokenState& state, int id, int64_t& settled_cost) const {
  const CharacterKind kind = alphabet_[id].kind;
  if (kind == CharacterKind::space) {
    settled_cost += state.final_cost(false);
    TokenState next = start_;
    next.context = state.context;
    return next;
  }
  // Scripts without spaces make one token of each run of their letters.
  if ((kind == CharacterKind::unspaced) != (state.last == CharacterKind::unspaced)) {
    settled_cost += state.final_cost(false);
    return within_token(start_, id);
  }
  TokenState next = within_token(state, id);
  if (state.last == CharacterKind::space) {
    settled_cost += context_cost(state.context, kind);
    if (state.context == Context::line_start && kind == CharacterKind::lower)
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
  const CharacterKind kind = alphabet_[id].kind;
  TokenState next{.last = kind, .before_last = state.last, .context = context_after(state, kind)};
  if (kind == CharacterKind::unspaced) {
    advance_unspaced(state, id, next);
    return next;
  }
  next.unknown =
      std::min(state.unknown + unknown_character_cost(state, kind), TokenState::impossible);
  if (state.last == CharacterKind::space)
    next.known = alphabet_[id].cost_as_token.value_or(next.known);
  for (const Cursor& cursor : cursors_of(state)) {
    switch (cursor.part) {
      case Part::leading:
      case Part::trailing:
        if (kind >= CharacterKind::hyphen) advance_punctuation(cursor, id, next);
        break;
      case Part::word:
        advance_word(cursor, id, next);
        break;
      case Part::number:
        if (const auto edge = follow(dictionaries_.numbers, cursor.node,
                                     kind == CharacterKind::digit ? any_digit : id)) {
          step_to(cursor, *edge, next);
        }
        break;
      case Part::user_entry:
      case Part::common_word:
        trie_of(cursor.part)
            .follow(cursor.node, id, kind, [&](uint32_t node, std::optional<int> entry_cost) {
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
  const int so_far = state.last == CharacterKind::unspaced ? state.unknown : 0;
  next.unknown = std::min(so_far + cost::unspaced_start, TokenState::impossible);
  const auto step = [&](Cursor cursor) {
    const auto visit = [&](uint32_t node, std::optional<int> word_cost) {
      if (word_cost) next.unknown = std::min(next.unknown, cursor.cost + *word_cost);
      if (node != Dawg::dead_end) next.add({node, 0, cursor.cost, cursor.part, Case::as_listed});
    };
    if (cursor.part == Part::user_entry) {
      user_entries_.follow(cursor.node, id, CharacterKind::unspaced, visit);
    } else if (const auto edge = dictionaries_.words.follow(cursor.node, id)) {
      visit(edge->target, edge->ends_word ? std::optional(0) : std::nullopt);
    }
  };
  const int fresh = next.unknown;
  if (state.last == CharacterKind::unspaced) std::ranges::for_each(cursors_of(state), step);
  next.inside_word = next.unknown < fresh;
  step({Dawg::root, 0, fresh, Part::word, Case::start});
  if (!user_entries_.empty()) step({EntryTrie::root, 0, fresh, Part::user_entry, Case::start});
}

void Lexicon::advance_punctuation(Cursor cursor, int id, TokenState& next) const {
  const CharacterKind kind = alphabet_[id].kind;
  if (cursor.part == Part::trailing &&
      (kind == CharacterKind::hyphen || kind == CharacterKind::joiner)) {
    add_start_cursors(Dawg::root, cursor.cost + cost::compound, next);
  }
  const auto edge = follow(dictionaries_.punctuation, cursor.node, id);
  cursor.node = edge ? edge->target : Dawg::dead_end;
  cursor.cost += (edge ? 0 : cost::odd_punctuation) + mark_cost(next.before_last, kind);
  if (cursor.cost >= TokenState::impossible) return;
  if (cursor.part == Part::leading) {
    next.known = std::min(next.known, cursor.cost + cost::no_word);
    add_start_cursors(cursor.node, cursor.cost, next);
  } else {
    next.known = std::min(next.known, cursor.cost);
    next.add(cursor);
  }
}

void Lexicon::advance_word(Cursor cursor, int id, TokenState& next) const {
  const AlphabetEntry& entry = alphabet_[id];
  const Case before = cursor.letter_case;
  if (entry.kind == CharacterKind::hyphen && before != Case::start) {
    next.broken = std::min(next.broken, cursor.cost + cost::broken_word);
  }
  if (entry.kind == CharacterKind::lower) {
    if (before == Case::only_capitals) return;
    cursor.letter_case = Case::as_listed;
  } else if (before == Case::start) {
    cursor.letter_case = Case::capitals;
  }
  cursor.cost += is_letter(entry.kind) ? cost::word_letter : cost::word_mark;
  if (const auto edge = follow(dictionaries_.words, cursor.node, id)) step_to(cursor, *edge, next);

  if (entry.lower == id || before == Case::as_listed) return;
  if (before != Case::only_capitals) cursor.cost += cost::other_case;
  if (before != Case::start) cursor.letter_case = Case::only_capitals;
  if (const auto edge = dictionaries_.words.follow(cursor.node, entry.lower)) {
    step_to(cursor, *edge, next);
  }
}

// After leading punctuation may come more of it, or the start of any entry.
void Lexicon::add_start_cursors(uint32_t leading_node, int cost, TokenState& next) const {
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
