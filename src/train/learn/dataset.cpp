#include "train/learn/dataset.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "segment/line_crop.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/ctc.hpp"
#include "train/learn/random.hpp"

namespace recto::train {
namespace {

constexpr size_t held_out_one_in = 10;
constexpr size_t most_held_out = 300;

enum class Purpose : bool { training, validation };

class DatasetLoader {
 public:
  DatasetLoader(const LoadContext& context, TrainableModel& trainable, LineStore& store)
      : context_(context),
        trainable_(trainable),
        store_(store),
        height_(trainable.weights().height) {}

  std::vector<StoredLine> load(const std::vector<std::string>& paths, Purpose purpose) {
    std::vector<StoredLine> lines;
    const auto take = [&](const TruthLine& line) {
      if (const std::optional<PreparedLine> prepared = prepare(line, purpose)) {
        lines.push_back(store_.add(*prepared));
        checksum_ = checksum_of(line.pixels, line.text, checksum_ + uint32_t(purpose));
      }
      context_.after_line();
    };
    for (const std::string& path : paths) {
      const size_t before = lines.size();
      read_truth(path, context_.limits, context_.kernels, take, context_.on_problem);
      if (lines.size() == before) {
        throw Error(
            {Status::argument, "it has no usable line",
             "give line images with .gt.txt files, .lstmf files, or pages with PAGE XML or ALTO",
             path});
      }
    }
    return lines;
  }

  [[nodiscard]] uint32_t checksum() const { return checksum_; }

 private:
  // Reports a line that cannot be used. Checkpoints depend on which lines those are.
  std::optional<PreparedLine> prepare(const TruthLine& line, Purpose purpose) {
    try {
      const int steps = steps_of(line.pixels.size());
      std::vector<int> labels;
      if (purpose == Purpose::training) labels = labels_of(line.text, steps);
      return PreparedLine{strip_of(line.pixels), line.text, std::move(labels)};
    } catch (const Error& error) {
      context_.on_problem(error.in_file(line.origin));
      return std::nullopt;
    }
  }

  [[nodiscard]] int steps_of(Point size) const {
    const int64_t steps = (int64_t{size.x} * height_ + size.y / 2) / size.y / window;
    if (steps > most_steps) {
      throw Error(Status::bad_image,
                  "the image is over " + std::to_string(most_steps * window / height_) +
                      " times as wide as it is high",
                  "cut the line in parts");
    }
    if (steps == 0) {
      throw Error(Status::bad_image, "the image is too narrow for a line of text",
                  "crop it to one line");
    }
    return int(steps);
  }

  std::vector<int> labels_of(const std::string& text, int steps) {
    trainable_.add_characters(text);
    std::vector<int> labels = trainable_.labels(text);
    if (const int needed = fewest_steps(labels); needed > steps) {
      throw Error(Status::bad_image,
                  "the text is too long for the image, which has room for " +
                      std::to_string(steps) + " characters, not " + std::to_string(needed),
                  "crop the image to one line, or correct the text");
    }
    return labels;
  }

  // What the network is given when the image is read as a raw line.
  Strip strip_of(const Plane& pixels) {
    const ImageKernels& kernels = context_.kernels.image;
    const SegmentedPage page = as_raw_line({kernels, one_thread_, {}}, {GreyImage(&pixels), {}});
    return normalise_line(kernels, cut_line(kernels, page, 0, tight_crop(page.lines[0]), height_))
        .strip;
  }

  const LoadContext& context_;
  TrainableModel& trainable_;
  LineStore& store_;
  int height_;
  ThreadPool one_thread_{1};
  uint32_t checksum_ = 0;
};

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

Dataset load_dataset(const Sources& sources, const LoadContext& context, TrainableModel& trainable,
                     LineStore& store) {
  DatasetLoader loader(context, trainable, store);
  Dataset dataset{.training = loader.load(sources.training, Purpose::training),
                  .validation = loader.load(sources.validation, Purpose::validation),
                  .checksum = loader.checksum()};
  if (sources.validation.empty()) hold_out(dataset);
  dataset.leaked = count_leaked(dataset);
  sort_new_characters(trainable, store, dataset);
  return dataset;
}

}  // namespace recto::train
