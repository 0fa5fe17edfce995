#include "train/model/characters.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "train/model/byte_writer.hpp"
#include "train/model/properties.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {
namespace {

constexpr int most_classes = UINT16_MAX;

// Tesseract's models have no class for the stroke that stretches Arabic, nor for these ligatures.
std::u32string as_models_spell(std::string_view text) {
  constexpr char32_t tatweel = 0x640;
  std::u32string spelled;
  for (const char32_t code : code_points(text)) {
    if (code == U'ﬁ' || code == U'ﬂ') {
      spelled += code == U'ﬁ' ? U"fi" : U"fl";
    } else if (code != tatweel) {
      spelled += code;
    }
  }
  return spelled;
}

// A Hangul syllable is spelled by its jamo, or Korean would take thousands of classes. Accented
// letters are few, and stay whole.
std::u32string parts_of(char32_t code) {
  return script_name(code) == "Hangul" ? decomposed(code) : std::u32string{code};
}

}  // namespace

Characters::Characters()
    : inherited_lines_(
          "NULL 0 Common 0\n"
          "Joined 7 0,255,0,255,0,0,0,0,0,0 Latin 1 0 1 Joined\n"
          "|Broken|0|1 f 0,255,0,255,0,0,0,0,0,0 Common 2 10 2 |Broken|0|1\n"),
      classes_(2) {
  enter(U" ", {0});
  enter(U"", {1});
  enter(U"", {1});
}

Characters::Characters(const ParsedModel& model) : classes_(model.contents.weights.classes()) {
  std::string_view lines = model.charset_text;
  take_until(lines, '\n');  // The count.
  inherited_lines_ = lines;
  if (!lines.ends_with('\n')) inherited_lines_ += '\n';

  for (const CharsetEntry& entry : model.contents.charset) {
    const auto codes = model.contents.recoder.codes_of(int(codes_.size()));
    enter(code_points(entry.text), {codes.begin(), codes.end()});
  }
}

void Characters::enter(const std::u32string& text, std::vector<int> codes) {
  if (!text.empty() && !codes.empty()) {
    ids_.emplace(text, int(codes_.size()));
    longest_entry_ = std::max(longest_entry_, text.size());
  }
  if (text.size() == 1) {
    // Some models spell accented letters and Hangul by parts already.
    const std::u32string parts = codes.size() == 1 ? text : decomposed(text[0]);
    for (size_t i = 0; parts.size() == codes.size() && i < parts.size(); ++i) {
      class_of_part_.emplace(parts[i], codes[i]);
    }
  }
  codes_.push_back(std::move(codes));
}

// Splits the text into entries with the fewest missing code points, then with the fewest added
// entries, so that adding one changes no earlier split, then with short ones as lstmtraining does.
std::vector<Characters::Piece> Characters::split(std::u32string_view text) const {
  struct Split {
    std::pair<size_t, size_t> missing_and_new;
    Piece first;
  };
  const int first_added = int(codes_.size() - added_.size());
  std::vector<Split> best(text.size() + 1);
  for (size_t start = text.size(); start-- > 0;) {
    best[start] = {best[start + 1].missing_and_new, {start, 1, missing}};
    if (!is_direction_mark(text[start])) ++best[start].missing_and_new.first;
    for (size_t length = 1; length <= std::min(longest_entry_, text.size() - start); ++length) {
      const auto entry = ids_.find(text.substr(start, length));
      if (entry == ids_.end()) continue;
      Split candidate{best[start + length].missing_and_new, {start, length, entry->second}};
      if (entry->second >= first_added) ++candidate.missing_and_new.second;
      if (candidate.missing_and_new < best[start].missing_and_new) best[start] = candidate;
    }
  }
  std::vector<Piece> pieces;
  for (size_t start = 0; start < text.size(); start += best[start].first.length) {
    if (!is_direction_mark(text[start])) pieces.push_back(best[start].first);
  }
  return pieces;
}

std::u32string Characters::add(std::string_view text) {
  const std::u32string spelled = as_models_spell(text);
  std::u32string new_classes;
  for (const Piece& piece : split(spelled)) {
    const char32_t code = spelled[piece.start];
    if (piece.id != missing || ids_.contains(std::u32string{code})) continue;
    const std::u32string parts = parts_of(code);
    if (classes_ + int(parts.size()) > most_classes) break;

    std::vector<int> codes;
    for (const char32_t part : parts) {
      const auto [known, is_new] = class_of_part_.emplace(part, classes_);
      if (is_new) {
        new_classes += part;
        ++classes_;
      }
      codes.push_back(known->second);
    }
    if (std::ranges::count(codes_, codes) > 0) {  // Another entry is spelled so.
      codes = {classes_++};
      new_classes += code;
    }
    enter({code}, std::move(codes));
    added_ += code;
  }
  return new_classes;
}

std::vector<std::string> Characters::added() const {
  std::vector<std::string> texts;
  for (const char32_t code : added_) append_utf8(texts.emplace_back(), code);
  return texts;
}

// Entries are found in reading order and then put in display order, since one of several code
// points is never reversed.
std::vector<int> Characters::labels(std::string_view text) const {
  const std::u32string spelled = as_models_spell(text);
  std::vector<int> id_at(spelled.size(), missing);
  for (const Piece& piece : split(spelled)) {
    if (piece.id == missing) {
      throw Error(Status::argument,
                  "the model lacks the character " + described(spelled[piece.start]),
                  "train it on lines that have it");
    }
    id_at[piece.start] = piece.id;
  }
  std::vector<int> labels;
  for (const size_t index : display_indices(spelled)) {
    if (id_at[index] == missing) continue;
    const std::vector<int>& codes = codes_[id_at[index]];
    labels.insert(labels.end(), codes.begin(), codes.end());
  }
  if (labels.empty() && !text.empty()) {
    throw Error(Status::argument, "its text has nothing to learn", "remove the line");
  }
  return labels;
}

std::optional<int> Characters::class_of(char32_t code) const {
  const auto found = class_of_part_.find(code);
  return found == class_of_part_.end() ? std::nullopt : std::optional(found->second);
}

std::string Characters::charset_component() const {
  std::string text = std::to_string(codes_.size()) + '\n' + inherited_lines_;
  int id = int(codes_.size() - added_.size());
  for (const char32_t code : added_) {
    text += charset_line(code, [&](char32_t related) {
      const auto found = ids_.find(std::u32string{related});
      return found == ids_.end() ? id : found->second;
    });
    ++id;
  }
  return text;
}

std::vector<uint8_t> Characters::recoder_component() const {
  ByteWriter out;
  out.u32(uint32_t(codes_.size()));
  for (const std::vector<int>& codes : codes_) {
    out.u8(1);  // The entry is its own normal form.
    out.u32(uint32_t(codes.size()));
    for (const int code : codes) out.i32(code);
  }
  return out.take();
}

}  // namespace recto::train
