// What the search believes about text before it has seen any. Costs are minus logarithms, in the
// 1/1024ths of the network's scores, and were fitted to the character error of real and rendered
// lines.
#pragma once

namespace recto::cost {

// A token is what stands between two spaces.
constexpr int token = 250;

// A token that no dictionary has.
constexpr int unknown_token = 2600;
constexpr int unknown_letter = 1000;
constexpr int unknown_digit = 200;
constexpr int unknown_mark = 1500;
constexpr int unknown_symbol = 2000;
constexpr int case_change = 2000;      // "woRd", "WOrd".
constexpr int letter_by_digit = 1500;  // "w0rd".
constexpr int inner_mark = 800;        // "wo,rd".

// Ways to bend the dictionaries.
constexpr int word_letter = 0;
constexpr int word_mark = 1500;  // The word lists come from the web, and hold things like "don;t".
constexpr int number = 300;
constexpr int other_case = 550;        // "Word" or "WORD" for "word".
constexpr int punctuation = 1000;         // Each mark that the dictionary expects.
constexpr int odd_punctuation = 3000;  // Each mark that it does not.
constexpr int no_word = 1000;          // A token of punctuation alone.
constexpr int compound = 1500;          // "well-known", "l'eau".
constexpr int broken_word = 600;       // The start of a word, a hyphen and the end of the line.
constexpr int user_entry = -2500;      // Users list what they expect, so it beats other words.

// In a script without spaces, a character that continues no word.
constexpr int unspaced_start = 500;

// Dropping the first codes of a character that the network never finished.
constexpr int abandoned_character = 5000;

}  // namespace recto::cost
