#include "train/learn/dataset.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "kernels/kernels.hpp"
#include "segment/line_crop.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/ctc.hpp"
#include "train/learn/random.hpp"
#include "train/learn/sample.hpp"
#include "train/truth/bidi.hpp"

namespace recto::train {
namespace {

constexpr size_t held_out_one_in = 10;
constexpr size_t most_held_out = 300;

enum class Purpose : bool { training, validation };

int steps_of(Point size, int height) {
  const int64_t steps = (int64_t{size.x} * height + size.y / 2) / size.y / window;
  if (steps > most_steps) {
    throw Error(Status::bad_image,
                "the image is over " + std::to_string(most_steps * window / height) +
                    " times as wide as it is high",
                "cut the line in parts");
  }
  if (steps == 0) {
    throw Error(Status::bad_image, "the image is too narrow for a line of text",
                "crop it to one line");
  }
  return int(steps);
}

std::vector<int> labels_of(TrainableModel& trainable, const std::string& text, int steps) {
  trainable.add_characters(text);
  std::vector<int> labels = trainable.labels(text);
  if (const int needed = fewest_steps(labels); needed > steps) {
    throw Error(Status::bad_image,
                "the text is too long for the image, which has room for " + std::to_string(steps) +
                    " characters, not " + std::to_string(needed),
                "crop the image to one line, or correct the text");
  }
  return labels;
}

// Styles are known only where each code point is one label.
std::string styles_of(const TruthLine& line, size_t labels) {
  if (line.styles.size() != labels) return {};
  const std::u32string text = code_points(line.text);
  if (text.size() != labels) return {};
  std::string styles;
  for (const size_t index : display_indices(text))
    styles += text[index] == U' ' ? unknown_style : line.styles[index];
  return styles;
}

// Throws for a line that cannot be used. A change in which lines those are changes the checksum of
// the dataset, so that older checkpoints would be refused.
PreparedLine prepare(const TruthLine& line, Purpose purpose, TrainableModel& trainable) {
  const int height = trainable.weights().height;
  const int steps = steps_of(line.pixels.size(), height);
  std::vector<int> labels;
  if (purpose == Purpose::training) labels = labels_of(trainable, line.text, steps);
  std::string styles = styles_of(line, labels.size());
  return {strip_of(line.pixels, height), line.text, std::move(labels), std::move(styles)};
}

// The same lines whatever the seed, so that runs can be compared.
void hold_out(Dataset& dataset) {
  Random(0).shuffle(dataset.training);
  const size_t count = std::min(dataset.training.size() / held_out_one_in, most_held_out);
  dataset.validation_source = count == 0 ? ValidationSource::training : ValidationSource::held_out;
  if (count == 0) {
    dataset.validation = dataset.training;
  } else {
    dataset.validation.assign(dataset.training.end() - ptrdiff_t(count), dataset.training.end());
    dataset.training.resize(dataset.training.size() - count);
  }
}

size_t count_leaked(const Dataset& dataset) {
  std::vector<uint32_t> trained;
  for (const StoredLine& line : dataset.training) trained.push_back(line.checksum);
  std::ranges::sort(trained);
  return size_t(std::ranges::count_if(dataset.validation, [&](const StoredLine& line) {
    return std::ranges::binary_search(trained, line.checksum);
  }));
}

// Lines that were then refused or held out have added characters too, which are never trained.
void sort_new_characters(const TrainableModel& trainable, const LineStore& store,
                         Dataset& dataset) {
  std::map<std::string, std::vector<int>> unseen;
  for (const std::string& character : trainable.new_characters()) {
    unseen[character] = trainable.labels(character);
  }
  for (size_t n = 0; n < dataset.training.size() && !unseen.empty(); ++n) {
    const std::vector<int> labels = store.read(dataset.training[n]).labels;
    std::erase_if(unseen, [&](const auto& character) {
      const std::vector<int>& codes = character.second;
      return std::search(labels.begin(), labels.end(), codes.begin(), codes.end()) != labels.end();
    });
  }
  for (const std::string& character : trainable.new_characters()) {
    (unseen.contains(character) ? dataset.untrained_characters : dataset.trained_characters)
        .push_back(character);
  }
}

}  // namespace

Strip strip_of(const Plane& pixels, int height) {
  static const ImageKernels kernels = kernels_for(best_isa()).image;
  ThreadPool one_thread(1);
  const SegmentedPage page = as_raw_line({kernels, one_thread, {}}, {GreyImage(&pixels), {}});
  return normalise_line(kernels, cut_line(kernels, page, 0, tight_crop(page.lines[0]), height))
      .strip;
}

Dataset load_dataset(const Sources& sources, TrainableModel& trainable, LineStore& store,
                     const std::function<void()>& before_line, const OnProblem& on_problem) {
  Dataset dataset;
  const auto load = [&](const std::string& path, Purpose purpose, std::vector<StoredLine>& lines) {
    const auto take = [&](const TruthLine& line) {
      before_line();
      PreparedLine prepared;
      try {
        prepared = prepare(line, purpose, trainable);
      } catch (const Error& error) {
        return on_problem(error.in_file(line.origin));
      }
      lines.push_back(store.add(prepared));
      dataset.checksum = checksum_of(line.pixels, line.text, dataset.checksum + uint32_t(purpose));
    };
    const size_t before = lines.size();
    read_truth(path, take, on_problem);
    if (lines.size() > before) return;
    throw Error(
        {Status::argument, "it has no usable line",
         "give line images with .gt.txt files, .lstmf files, or pages with PAGE XML or ALTO",
         path});
  };
  for (const std::string& path : sources.training) load(path, Purpose::training, dataset.training);
  for (const std::string& path : sources.validation)
    load(path, Purpose::validation, dataset.validation);
  if (sources.validation.empty()) hold_out(dataset);
  dataset.leaked = count_leaked(dataset);
  sort_new_characters(trainable, store, dataset);
  return dataset;
}

}  // namespace recto::train
