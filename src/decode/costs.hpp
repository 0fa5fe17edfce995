// The prior of the search with Tesseract's models: how unlikely each kind of text is. Costs are
// minus logarithms, in the 1/1024ths of the network's scores, and were fitted to the character
// error of real and rendered lines.
#pragma once

namespace recto::cost {

// A token is what stands between two spaces.
constexpr int token = 350;

// Specks are often read as punctuation, so it costs much.
constexpr int mark = 3000;
constexpr int stop_or_comma = 2000;  // Straight after a word.

// A token that no dictionary has.
constexpr int unknown_token = 1900;
constexpr int unknown_letter = 1000;
constexpr int unknown_symbol = 4000;
constexpr int case_change = 2000;      // "woRd", "WOrd".
constexpr int letter_by_digit = 1200;  // "w0rd".
constexpr int inner_mark = 800;        // "wo,rd".
constexpr int word_tail = -700;        // It starts its line in lower case.

// A token that is in a dictionary, or is made of such tokens.
constexpr int word_letter = 50;
constexpr int word_mark = 1500;  // The word lists come from the web, and hold things like "don;t".
constexpr int number = 1400;
constexpr int other_case = 700;        // "Word" or "WORD" for "word".
constexpr int odd_punctuation = 3000;  // Each mark that the dictionary does not expect.
constexpr int no_word = 1300;          // Punctuation alone.
constexpr int lone_dash = 3000;
constexpr int lone_sign = 3500;   // "&", "=", "%".
constexpr int compound = 3200;    // "well-known", "l'eau".
constexpr int broken_word = 200;  // The start of a word, a hyphen and the end of the line.
constexpr int common_word = -1600;
constexpr int common_letter = -600;  // "I" and "a", which are easily confused with digits.
constexpr int user_entry = -3000;    // Users list what they expect, so it beats other words.

// The first character of a token, after the token before it.
constexpr int lower_after_stop = 1500;
constexpr int capital_after_comma = 600;
constexpr int digit_after_word = 500;
constexpr int lower_after_capitals = 500;
constexpr int letter_after_number = 500;

// Reading f as the long s.
constexpr int long_s = -200;  // On a page that has it, where it is commoner than f.
constexpr int second_long_s = 1000;

// In a script without spaces, a character that continues no word.
constexpr int unspaced_start = 1700;

// The built-in model's sign for a word of another script.
constexpr int script_mark = 1000;

// Dropping the first codes of a character that the network never finished.
constexpr int abandoned_character = 5000;

}  // namespace recto::cost
