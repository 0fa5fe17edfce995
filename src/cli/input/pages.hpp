// The pages of a command's inputs: finding them in order, and reading them ahead of their use.
#pragma once

#include <recto/recto.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/options.hpp"

namespace recto::cli {

// An input that cannot be opened counts as one page, with an error and no image.
struct InputPage {
  std::string file;
  size_t input = 0;   // The place of its file among the inputs.
  size_t index = 0;   // In that file.
  size_t number = 0;  // Among the pages of all inputs.
  std::optional<Image> image{};
  std::optional<Error> error{};
  std::optional<Page> result{};  // From a PageReader, if there is no error.

  // "scan.png", or "book.tif, page 3".
  [[nodiscard]] std::string name() const;
};

struct PageChoice {
  PageList pages{};  // Of each input. One that has none of them is an error.
  std::function<bool(const InputPage&)> is_wanted = [](const InputPage&) { return true; };
  int64_t max_pages = INT64_MAX;  // Of a longer file only one page is given, for its error.
  std::string password{};
};

// Opens each input when its turn comes.
class InputPages {
 public:
  explicit InputPages(PageChoice choice) : choice_(std::move(choice)) {}

  // "-" is standard input. `image` is for one that is already open.
  void add(const std::string& path, const std::optional<Image>& image = {}) {
    inputs_.emplace_back(path, image);
  }
  std::optional<InputPage> next();

 private:
  friend class PageReader;
  void open();
  void end_input();

  PageChoice choice_;
  std::vector<std::pair<std::string, std::optional<Image>>> inputs_;
  size_t input_ = 0;
  size_t index_ = 0;
  size_t number_ = 0;
};

// Keeps the engine's threads busy, while its caller takes the results one by one.
class PageReader {
 public:
  PageReader(InputPages& pages, const Engine& engine, const ReadOptions& options)
      : pages_(pages), job_(engine, options) {}

  // Nothing once the inputs before number `end` are over. Only cancellation is thrown.
  std::optional<InputPage> next(size_t end = SIZE_MAX);
  // Drops what is left of those inputs.
  void skip_to(size_t end);

 private:
  InputPages& pages_;
  Job job_;
  std::deque<InputPage> waiting_;
};

}  // namespace recto::cli
