#include "engine/font_check.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/unicode.hpp"
#include "engine/read_pages.hpp"

namespace recto {
namespace {

struct SampleReading {
  std::u32string text;
  int64_t confidence = 0;  // The mean over the characters.
};

SampleReading reading_of(const Page& page) {
  SampleReading reading;
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) {
        for (const Word& word : line.words) {
          const std::u32string text = code_points(upper_case(word.text));
          reading.text += text;
          reading.confidence += word.confidence * int64_t(text.size());
        }
      }
    }
  }
  if (!reading.text.empty()) reading.confidence /= int64_t(reading.text.size());
  return reading;
}

size_t longest_common_subsequence(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> row(b.size() + 1);
  for (const char32_t c : a) {
    size_t diagonal = 0;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best = c == b[j - 1] ? diagonal + 1 : std::max(row[j], row[j - 1]);
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

// A font is believed unless the recogniser is sure of something else. Every model reads ASCII
// well, so it need not be very sure then. Other characters may be of a script that the model does
// not know, and it reads ТОВАР as TOBAP with confidence.
bool contradicts(const SampleReading& reading, const std::u32string& claimed) {
  const std::u32string text = code_points(upper_case(to_utf8(claimed)));
  const size_t common =  // Hebrew and Arabic are claimed as printed, and read in logical order.
      std::max(longest_common_subsequence(text, reading.text),
               longest_common_subsequence({text.rbegin(), text.rend()}, reading.text));
  if (2 * common >= std::min(text.size(), reading.text.size())) return false;
  const auto ascii = size_t(std::ranges::count_if(text, [](char32_t c) { return c < 0x80; }));
  const auto is_sure = [&](size_t characters, int percent) {
    return reading.text.size() >= characters && reading.confidence >= percent * 1000;
  };
  return 2 * ascii > text.size() ? is_sure(6, 60) || is_sure(3, 90) : is_sure(12, 90);
}

}  // namespace

std::vector<bool> find_misspelt(const EngineCore& engine, std::span<pdf::FontSample> samples,
                                const Deadline& deadline) {
  std::vector<Raster> rasters(samples.size());
  std::vector<PageTask> tasks;
  for (size_t i = 0; i < samples.size(); ++i) {
    rasters[i].luma = std::move(samples[i].pixels);
    tasks.push_back({&rasters[i], deadline});
  }
  ReadOptions options;
  options.layout = LayoutMode::line;
  options.effort = Effort::fast;
  std::vector<bool> misspelt;
  for (const PageOutcome& outcome : read_pages(engine, tasks, options)) {
    if (outcome.failure) std::rethrow_exception(outcome.failure);
    misspelt.push_back(contradicts(reading_of(outcome.page), samples[misspelt.size()].text));
  }
  return misspelt;
}

}  // namespace recto
