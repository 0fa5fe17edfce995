// The pages that Tesseract's INPUT stands for: those of an image, or of each image in a list.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/common/document.hpp"
#include "cli/input/pages.hpp"
#include "cli/tesseract/settings.hpp"

namespace recto::cli {

class Input {
 public:
  // No image may be one of the `outputs`.
  Input(const Settings& settings, std::string name, std::vector<Target> outputs);

  InputPages& pages() { return pages_; }

  // Calls `visit` for each page that `source` gives. Throws if INPUT itself cannot be read.
  template <typename Source, typename Visit>
  void for_each(Source& source, const Visit& visit) {
    const bool is_streamed = settings_.variables().flag("stream_filelist");
    for (bool more = true; more;) {
      more = is_streamed && add_next_line();
      if (!is_streamed) add_input();
      while (const std::optional<InputPage> page = source.next()) {
        announce(*page);
        visit(*page);
      }
    }
  }

 private:
  void add_input();
  // Of a list on standard input. Returns whether more may follow.
  bool add_next_line();
  void add(const std::string& path, const std::optional<Image>& image = {});
  void announce(const InputPage& page) const;

  const Settings& settings_;
  std::string name_;
  std::vector<Target> outputs_;
  InputPages pages_;
  bool is_list_ = false;
};

}  // namespace recto::cli
