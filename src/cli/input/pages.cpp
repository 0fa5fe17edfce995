#include "cli/input/pages.hpp"

#include "cli/common/files.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {

std::string InputPage::name() const {
  return image && image->page_count() > 1 ? file + ", page " + std::to_string(index + 1) : file;
}

void InputPages::open() {
  auto& [path, image] = inputs_[input_];
  if (path == "-" && !image) {
    const std::string bytes = read_input(path);
    image = Image::from_memory(bytes.data(), bytes.size(), input_name(path), choice_.password);
  }
  if (!image) image = Image::open(path, choice_.password);
  for (size_t index = 0; index < image->page_count(); ++index) {
    if (choice_.pages.contains(index)) return;
  }
  throw_file_error(input_name(path), "it has only " + counted(image->page_count(), "page"),
                   "choose others with --pages");
}

void InputPages::end_input() {
  inputs_[input_++].second.reset();
  index_ = 0;
}

std::optional<InputPage> InputPages::next() {
  while (input_ < inputs_.size()) {
    InputPage page{input_name(inputs_[input_].first), input_, index_++, number_++};
    try {
      if (page.index == 0) open();
      page.image = inputs_[input_].second;
    } catch (const Error& error) {
      page.error = error;
    }
    check_interruption();
    const size_t count = page.image ? page.image->page_count() : 1;
    const bool wanted =
        (page.error || choice_.pages.contains(page.index)) && choice_.is_wanted(page);
    if (index_ == count || (wanted && int64_t(count) > choice_.max_pages)) end_input();
    if (wanted) return page;
  }
  return std::nullopt;
}

std::optional<InputPage> PageReader::next(size_t end) {
  const auto is_over = [&] {
    return (waiting_.empty() ? pages_.input_ : waiting_.front().input) >= end;
  };
  while (!is_over() && job_.room() > 0) {
    const std::optional<InputPage> page = pages_.next();
    if (!page) break;
    if (page->image) job_.add(*page->image, page->index);
    waiting_.push_back(*page);
  }
  check_interruption();
  if (waiting_.empty() || is_over()) return std::nullopt;
  InputPage page = std::move(waiting_.front());
  waiting_.pop_front();
  try {
    if (page.image) page.result = job_.take();
  } catch (const Error& error) {
    if (error.status() == RECTO_ERR_CANCELLED) throw;
    page.error = error;
  }
  return page;
}

void PageReader::skip_to(size_t end) {
  while (pages_.input_ < end) pages_.end_input();
  while (next(end)) continue;
}

}  // namespace recto::cli
