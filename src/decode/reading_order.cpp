#include "decode/reading_order.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace recto {
namespace {

// A character of the line, or one of the spaces between its words.
struct Item {
  static constexpr int space = -1;

  int word = space;
  int character = 0;
  Bidi kind = Bidi::neutral;
  int level = 0;  // As in Unicode's bidirectional algorithm: odd levels run from right to left.
};

bool is_number(Bidi kind) { return kind == Bidi::number || kind == Bidi::arabic_number; }
bool is_strong(Bidi kind) { return kind == Bidi::left_to_right || kind == Bidi::right_to_left; }

std::vector<Item> items_of(const Reading& line) {
  std::vector<Item> items;
  for (int word = 0; word < int(line.size()); ++word) {
    if (word > 0 && line[word].space_before) items.emplace_back();
    for (int index = 0; index < int(line[word].characters.size()); ++index) {
      items.push_back(
          {.word = word, .character = index, .kind = line[word].characters[index].bidi});
    }
  }
  return items;
}

// "1,250", "12:30" and "45%" are each one number.
void join_numbers(std::vector<Item>& items) {
  for (size_t i = 1; i + 1 < items.size(); ++i) {
    const Bidi before = items[i - 1].kind;
    const bool separates = items[i].kind == Bidi::common_separator ||
                           (items[i].kind == Bidi::number_separator && before == Bidi::number);
    if (separates && is_number(before) && items[i + 1].kind == before) items[i].kind = before;
  }
  const auto attach = [](Item& item, const Item& neighbour) {
    if (item.kind == Bidi::number_terminator && neighbour.kind == Bidi::number)
      item.kind = Bidi::number;
  };
  for (size_t i = 1; i < items.size(); ++i) attach(items[i], items[i - 1]);
  for (size_t i = items.size(); i-- > 1;) attach(items[i - 1], items[i]);
}

// The nearest kind that is not neutral on each side of each item; `edge` at the ends of the line.
struct Sides {
  Bidi left;
  Bidi right;
};

std::vector<Sides> sides_of(const std::vector<Item>& items, Bidi edge) {
  std::vector<Sides> sides(items.size(), {edge, edge});
  for (size_t i = 1; i < items.size(); ++i) {
    sides[i].left = is_strong(items[i - 1].kind) ? items[i - 1].kind : sides[i - 1].left;
  }
  for (size_t i = items.size(); i-- > 1;) {
    sides[i - 1].right = is_strong(items[i].kind) ? items[i].kind : sides[i].right;
  }
  return sides;
}

// Several texts can be printed alike, so this picks the levels of the most usual one.
void assign_levels(std::vector<Item>& items, bool right_to_left) {
  const Bidi base = right_to_left ? Bidi::right_to_left : Bidi::left_to_right;
  const int forward = right_to_left ? 2 : 0;

  // A number goes with left-to-right words that it follows, as in "Windows 10".
  std::vector<Sides> sides = sides_of(items, base);
  for (size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    if (!is_number(item.kind)) continue;
    const bool follows_forward = item.kind == Bidi::number && sides[i].left == Bidi::left_to_right;
    const bool leaves_backward = !right_to_left && sides[i].right == Bidi::left_to_right;
    item.kind = follows_forward || leaves_backward ? Bidi::left_to_right : Bidi::right_to_left;
    item.level = item.kind == Bidi::left_to_right ? forward : 2;
  }
  sides = sides_of(items, base);
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].level != 0) continue;
    const Bidi around = sides[i].left == sides[i].right ? sides[i].left : base;
    const Bidi kind = is_strong(items[i].kind) ? items[i].kind : around;
    items[i].level = kind == Bidi::right_to_left ? 1 : forward;
  }
}

void reverse_runs(std::vector<Item>& items, int level) {
  const auto inside = [level](const Item& item) { return item.level >= level; };
  for (auto run = items.begin(); run != items.end();) {
    run = std::find_if(run, items.end(), inside);
    const auto end = std::find_if_not(run, items.end(), inside);
    std::reverse(run, end);
    run = end;
  }
}

// Models for right-to-left scripts name a bracket by its function and the others by its kind, so
// in a mixed line only its place tells: it opens before a word and closes after it.
void orient_brackets(ReadWord& word) {
  constexpr std::string_view opening = "([{";
  constexpr std::string_view closing = ")]}";
  const auto orient = [](auto first, auto end, std::string_view wrong, std::string_view right) {
    const auto core = std::find_if(first, end, [](const ReadCharacter& character) {
      return is_strong(character.bidi) || is_number(character.bidi);
    });
    for (; core != end && first != core; ++first) {
      if (const size_t index = wrong.find(first->text); index != std::string_view::npos) {
        first->text = right.substr(index, 1);
      }
    }
  };
  orient(word.characters.begin(), word.characters.end(), closing, opening);
  orient(word.characters.rbegin(), word.characters.rend(), opening, closing);
}

}  // namespace

bool is_right_to_left(std::span<const Reading> lines) {
  int64_t balance = 0;
  for (const Reading& line : lines) {
    for (const ReadWord& word : line) {
      for (const ReadCharacter& character : word.characters) {
        // Right-to-left text quotes Latin far more often than the reverse, and has shorter words.
        if (character.bidi == Bidi::right_to_left) balance += 2;
        if (character.bidi == Bidi::left_to_right) balance -= 1;
      }
    }
  }
  return balance > 0;
}

Reading in_reading_order(Reading line, bool right_to_left_paragraph) {
  if (line.empty()) return line;
  line.front().space_before = false;
  const auto runs_backward = [](const ReadWord& word) {
    return std::ranges::count(word.characters, Bidi::right_to_left, &ReadCharacter::bidi) > 0;
  };
  if (!right_to_left_paragraph && std::ranges::none_of(line, runs_backward)) return line;

  std::vector<Item> items = items_of(line);
  join_numbers(items);
  assign_levels(items, right_to_left_paragraph);
  reverse_runs(items, 2);
  reverse_runs(items, 1);

  // The full stop to the left of a Latin phrase belongs to its last word, so words are cut anew.
  Reading ordered;
  const Item* previous = nullptr;
  for (const Item& item : items) {
    const bool after_space = previous != nullptr && previous->word == Item::space;
    const bool starts_word = previous == nullptr || after_space;
    previous = &item;
    if (item.word == Item::space) continue;
    ReadWord& source = line[item.word];
    if (starts_word) {
      ordered.push_back({.characters = {},
                         .confidence = source.confidence,
                         .cost = source.cost,
                         .in_dictionary = source.in_dictionary,
                         .space_before = after_space,
                         .language = source.language});
    }
    ReadWord& word = ordered.back();
    word.confidence = std::min(word.confidence, source.confidence);
    word.characters.push_back(std::move(source.characters[item.character]));
  }
  for (ReadWord& word : ordered) {
    word.right_to_left = runs_backward(word);
    orient_brackets(word);
  }
  return ordered;
}

}  // namespace recto
