// Reads pages ahead, and lets a program handle them as if it read them one by one.
#pragma once

#include <recto/recto.hpp>

#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace recto::cli {

// The actions run in the order that they were given, on the caller's thread, in this call or a
// later one.
class PageQueue {
 public:
  PageQueue(const Engine& engine, const ReadOptions& options) : job_(engine, options) {}

  // One of the two actions will run. Cancellation is thrown instead.
  void read(const Image& image, size_t index, std::function<void(const Page&)> on_page,
            std::function<void(const Error&)> on_error);
  void then(std::function<void()> action);

  // Runs actions until at most `pages` are waiting to be read or handled.
  void drain(size_t pages = 0);

 private:
  void step();

  Job job_;
  // For each pending page, its own action and those that were given after it.
  std::deque<std::vector<std::function<void()>>> steps_;
};

// "scan.png", or "book.tif, page 3" for index 2 of several.
std::string page_name(const std::string& name, size_t index, size_t count);

}  // namespace recto::cli
