// Fits src/decode/calibration.cpp to a model, and prints it.
//
//   calibrate MODEL TRUTH...
//
// The costs of the prior go by coordinate descent on the character errors, from their present
// values. The weights of the confidence are then a logistic regression on whether each word is
// right. The lines must be ones that neither the model nor the n-grams were trained on.
#include <cmath>
#include <cstdio>
#include <map>
#include <utility>

#include "base/unicode.hpp"
#include "decode/beam.hpp"
#include "decode/confidence.hpp"
#include "decode/identify.hpp"
#include "decode/words.hpp"
#include "model/built_in.hpp"
#include "network/network.hpp"
#include "train/learn/dataset.hpp"
#include "train/report/error_counter.hpp"

using namespace recto;

namespace {

struct Cost {
  const char* name;
  int PriorCosts::*member;
  int step;
};

constexpr Cost all_costs[] = {
    {"spelling", &PriorCosts::spelling, 60},
    {"word", &PriorCosts::word, 400},
    {"word_letter", &PriorCosts::word_letter, 160},
    {"word_accent", &PriorCosts::word_accent, 600},
    {"capital", &PriorCosts::capital, 400},
    {"case_change", &PriorCosts::case_change, 600},
    {"long_s", &PriorCosts::long_s, 800},
    {"number", &PriorCosts::number, 400},
    {"digit", &PriorCosts::digit, 160},
    {"code", &PriorCosts::code, 400},
    {"code_letter", &PriorCosts::code_letter, 160},
    {"code_accent", &PriorCosts::code_accent, 600},
    {"letter_by_digit", &PriorCosts::letter_by_digit, 400},
    {"look_alike_in_hexadecimal", &PriorCosts::look_alike_in_hexadecimal, 800},
    {"space", &PriorCosts::space, 400},
    {"stop_or_comma", &PriorCosts::stop_or_comma, 400},
    {"mark", &PriorCosts::mark, 400},
    {"lone_mark", &PriorCosts::lone_mark, 800},
    {"symbol", &PriorCosts::symbol, 400},
    {"lower_after_stop", &PriorCosts::lower_after_stop, 400},
    {"capital_after_comma", &PriorCosts::capital_after_comma, 400},
};

// A smaller gain is likely to be chance.
constexpr double least_gain = 0.0012;

struct Sample {
  std::u32string truth;
  LineScores scores;
  const NgramModel* language;
};

// Transcribers differ in their quotation marks and dashes.
std::u32string plain(std::string_view text) {
  constexpr std::u32string_view from = U"‘’‚′“”„″–—−";
  constexpr std::u32string_view to = U"''''\"\"\"\"---";
  std::u32string codes = train::comparable(text);
  for (char32_t& code : codes) {
    if (const size_t at = from.find(code); at != from.npos) code = to[at];
  }
  return codes;
}

std::vector<Sample> read_samples(const Model& model, std::span<char*> truths) {
  std::vector<const NgramModel*> languages;
  for (const NgramModel& each : built_in_ngrams().languages()) languages.push_back(&each);
  std::vector<Sample> samples;
  std::vector<Strip> strips;
  const auto add = [&](const train::TruthLine& line) {
    const Spelt spelt = spelt_words(line.text);
    samples.push_back(
        {plain(line.text), {}, languages[identify_languages({&spelt, 1}, languages)[0]]});
    strips.push_back(train::strip_of(line.pixels, model.weights().height));
  };
  for (const char* truth : truths)
    train::read_truth(truth, add, [](const Error& error) { throw error; });

  constexpr size_t batch = 48;
  const Network network(model.weights(), kernels_for(best_isa()));
  for (size_t first = 0; first < strips.size(); first += batch) {
    const auto some = std::span(strips).subspan(first, std::min(batch, strips.size() - first));
    size_t i = first;
    for (LineScores& scores : network.score(some, {}, {})) samples[i++].scores = std::move(scores);
  }
  return samples;
}

class Fitter {
 public:
  Fitter(const Model& model, std::vector<Sample> samples)
      : model_(model), alphabet_(make_alphabet(model, {})), samples_(std::move(samples)) {}

  PriorCosts fitted_costs(PriorCosts costs) {
    std::fprintf(stderr, "errors without a prior: %ld\n", errors({}));
    long least = errors(costs);
    for (const int percent : {100, 100, 50, 50}) {
      std::fprintf(stderr, "errors: %ld\n", least);
      for (const Cost& cost : all_costs) {
        for (const int sign : {1, -1}) {
          PriorCosts tried = costs;
          const int step = sign * cost.step * percent / 100;
          tried.*cost.member += step;
          // Or else every word would become dearer beside the numbers.
          if (cost.member == &PriorCosts::spelling) tried.word_letter -= 2 * step;
          const long found = errors(tried);
          if (double(found) >= double(least) * (1 - least_gain)) continue;
          least = found;
          costs = tried;
          break;
        }
      }
    }
    std::fprintf(stderr, "errors with the prior: %ld\n", least);
    return costs;
  }

  WordFeatures fitted_confidence(const PriorCosts& costs) const {
    std::vector<std::pair<WordFeatures, bool>> words;
    for (const Sample& sample : samples_) {
      const Reading reading = read(sample, costs);
      const std::vector<WordFeatures> features = word_features(reading);
      const std::vector<bool> right = right_words(sample, reading);
      for (size_t i = 0; i < reading.size(); ++i) {
        if (reading[i].unread_script == 0) words.emplace_back(features[i], right[i]);
      }
    }
    // Newton's method, one weight at a time.
    std::array<double, word_feature_count> weights{};
    std::vector<double> odds(words.size());
    for (int round = 0; round < 400; ++round) {
      for (size_t k = 0; k < weights.size(); ++k) {
        double slope = -weights[k];
        double curvature = 1;
        for (size_t i = 0; i < words.size(); ++i) {
          const double p = 1 / (1 + std::exp(-odds[i]));
          const double x = double(words[i].first[k]) / log_one;
          slope += (words[i].second - p) * x;
          curvature += p * (1 - p) * x * x;
        }
        weights[k] += slope / curvature;
        for (size_t i = 0; i < words.size(); ++i)
          odds[i] += slope / curvature * words[i].first[k] / log_one;
      }
    }
    std::array<std::pair<int, int>, 10> tenths{};
    for (size_t i = 0; i < words.size(); ++i) {
      auto& [count, right] = tenths[std::min(size_t(10 / (1 + std::exp(-odds[i]))), size_t{9})];
      ++count;
      right += words[i].second;
    }
    for (int tenth = 0; const auto& [count, right] : tenths) {
      std::fprintf(stderr, "confidence from %2d: %5.1f%% of %d words are right\n", 10 * tenth++,
                   100.0 * right / std::max(count, 1), count);
    }
    WordFeatures rounded{};
    for (size_t k = 0; k < weights.size(); ++k) rounded[k] = int(std::lround(weights[k] * log_one));
    return rounded;
  }

 private:
  [[nodiscard]] Reading read(const Sample& sample, const PriorCosts& costs) const {
    const NgramPrior prior(alphabet_, no_entries_, sample.language, costs);
    return words_of(best_path(sample.scores, model_.recoder(), prior, {}), sample.scores,
                    alphabet_);
  }

  // Most lines are read as they were under the costs before, and need no new alignment.
  long errors(const PriorCosts& costs) {
    known_.resize(samples_.size());
    long total = 0;
    for (size_t i = 0; i < samples_.size(); ++i) {
      const NgramPrior prior(alphabet_, no_entries_, samples_[i].language, costs);
      std::string text;
      for (const PathCode& code : best_path(samples_[i].scores, model_.recoder(), prior, {})) {
        if (code.character != Recoder::none) text += alphabet_[code.character].text;
      }
      const auto [known, is_new] = known_[i].emplace(text, 0);
      if (is_new) {
        for (const train::AlignedRun& run : train::align(samples_[i].truth, plain(text)))
          known->second += run.edits;
      }
      total += known->second;
    }
    return total;
  }

  // A word is right if the truth has it between spaces, and no earlier word has claimed it.
  static std::vector<bool> right_words(const Sample& sample, const Reading& reading) {
    std::u32string truth = U' ' + sample.truth + U' ';
    std::vector<bool> right;
    for (const ReadWord& word : reading) {
      const std::u32string text = U' ' + plain(word.text()) + U' ';
      const size_t at = truth.find(text);
      right.push_back(at != truth.npos);
      if (right.back()) truth.erase(at, text.size() - 1);
    }
    return right;
  }

  const Model& model_;
  Alphabet alphabet_;
  EntryTrie no_entries_;
  std::vector<Sample> samples_;
  std::vector<std::map<std::string, int>> known_;  // The errors of each text of each sample.
};

void print(const Calibration& calibration) {
  std::printf(
      "// Written by models/calibrate.cpp.\n#include \"decode/calibration.hpp\"\n\n"
      "// clang-format off\nconst recto::Calibration recto::built_in_calibration{\n"
      "    .costs = {\n");
  for (const Cost& cost : all_costs)
    std::printf("        .%s = %d,\n", cost.name, calibration.costs.*cost.member);
  std::printf("    },\n    .confidence = {");
  for (const char* comma = ""; const int weight : calibration.confidence)
    std::printf("%s%d", std::exchange(comma, ", "), weight);
  std::printf("},\n};\n// clang-format on\n");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw Error(Status::argument, "usage: calibrate MODEL TRUTH...");
  const Model model = load_model(argv[1], {});
  if (!model.family().multilingual)
    throw Error(Status::argument, "the second field of the model's version is not mul");
  Fitter fitter(model, read_samples(model, {argv + 2, size_t(argc - 2)}));
  const PriorCosts costs = fitter.fitted_costs(built_in_calibration.costs);
  print({costs, fitter.fitted_confidence(costs)});
} catch (const std::exception& error) {
  std::fprintf(stderr, "calibrate: %s\n", error.what());
  return 1;
}
