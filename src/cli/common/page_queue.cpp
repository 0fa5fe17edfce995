#include "cli/common/page_queue.hpp"

#include <optional>
#include <utility>

#include "cli/common/interruption.hpp"

namespace recto::cli {

void PageQueue::read(const Image& image, size_t index, std::function<void(const Page&)> on_page,
                     std::function<void(const Error&)> on_error) {
  while (job_.room() == 0) step();
  job_.add(image, index);
  steps_.emplace_back().push_back(
      [this, on_page = std::move(on_page), on_error = std::move(on_error)] {
        std::optional<Page> page;
        try {
          page = job_.take();
        } catch (const Error& error) {
          if (error.status() == RECTO_ERR_CANCELLED) throw;
          return on_error(error);
        }
        on_page(*page);
      });
}

void PageQueue::then(std::function<void()> action) {
  check_interruption();
  if (steps_.empty()) return action();
  steps_.back().push_back(std::move(action));
}

void PageQueue::drain(size_t pages) {
  while (steps_.size() > pages) step();
}

void PageQueue::step() {
  const std::vector<std::function<void()>> actions = std::move(steps_.front());
  steps_.pop_front();
  for (const std::function<void()>& action : actions) action();
}

std::string page_name(const std::string& name, size_t index, size_t count) {
  return count == 1 ? name : name + ", page " + std::to_string(index + 1);
}

}  // namespace recto::cli
