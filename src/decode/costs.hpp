// What the search believes about text before it has seen any. Costs are minus logarithms, in the
// 1/1024ths of the network's scores, and were fitted to the character error of real and rendered
// lines.
#pragma once

namespace recto::cost {

// A token is what stands between two spaces.
constexpr int token = 350;

// A token that no dictionary has.
constexpr int unknown_token = 1900;
constexpr int unknown_letter = 1000;
constexpr int unknown_digit = 0;
constexpr int unknown_mark = 0;
constexpr int unknown_symbol = 4000;
constexpr int case_change = 2000;      // "woRd", "WOrd".
constexpr int letter_by_digit = 1200;  // "w0rd".
constexpr int inner_mark = 800;        // "wo,rd".

// Ways to bend the dictionaries.
constexpr int word_letter = 50;
constexpr int word_mark = 1500;  // The word lists come from the web, and hold things like "don;t".
constexpr int number = 1400;
constexpr int other_case = 700;        // "Word" or "WORD" for "word".
constexpr int punctuation = 3000;      // Each mark that the dictionary expects.
constexpr int odd_punctuation = 3000;  // Each mark that it does not.
constexpr int stop_or_comma = -1000;   // Off either.
constexpr int leading_mark = 0;

constexpr int no_word = 1300;      // A token of punctuation alone.
constexpr int compound = 3200;     // "well-known", "l'eau".
constexpr int broken_word = 200;   // The start of a word, a hyphen and the end of the line.
constexpr int user_entry = -2500;  // Users list what they expect, so it beats other words.

// The first character of a token, after the token before it.
constexpr int small_after_stop = 1500;
constexpr int capital_after_comma = 600;

constexpr int digit_after_word = 500;
constexpr int small_after_capitals = 500;
constexpr int letter_after_number = 500;
constexpr int word_tail = -700;  // An unknown token that starts its line with a small letter.

// Reading one character as another.
constexpr int bar_look_alike = 2500;
constexpr int letter_look_alike = 6000;
constexpr int digit_look_alike = 4500;
constexpr int misplaced_ligature = 0;
constexpr int double_hyphen = 0;
constexpr int tz_ligature = 2000;
constexpr int fraktur_long_s = 4000;
constexpr int fraktur_capital = 2000;
constexpr int long_s = -200;

// Words that are among a language's commonest, or that the page has elsewhere.
constexpr int common_word = -1600;
constexpr int page_word = -700;
constexpr int page_word_doubling = -700;
constexpr int page_sure = 600;
constexpr int gap_percent = 70;
constexpr int mark_gap = 45;

constexpr int m_odd = 40;
constexpr int m_empty = 2000;
constexpr int m_first = 250;
constexpr int m_len = 0;
constexpr int m_other = 500;
constexpr int m_conf = 0;
constexpr int v_soft = 3000;
constexpr int v_char = 6000;
constexpr int v_null = 60;

// In a script without spaces, a character that continues no word.
constexpr int unspaced_start = 1700;

// Dropping the first codes of a character that the network never finished.
constexpr int abandoned_character = 5000;

}  // namespace recto::cost
