// Many pages through one engine: they overlap on its threads, and come back in order.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/thread_pool.hpp"
#include "engine/options.hpp"
#include "image/image.hpp"
#include "page/page.hpp"

namespace recto {

class EngineCore;

struct JobOptions {
  ReadOptions read;
  std::vector<Box> regions;  // If there are any, each in turn takes the place of `read.region`.
  bool force_ocr = false;    // Read even the text that a PDF has.
  std::chrono::milliseconds timeout{0};  // For each page, from the start of its decoding; or none.
  std::shared_ptr<const std::atomic<bool>> cancelled;
  // Hears the percentages of each page, which are numbered as they are added. May be empty.
  std::function<void(size_t page, int percent)> progress;

  // For a page that starts now.
  [[nodiscard]] Deadline deadline(const std::atomic<bool>* abandoned = nullptr) const;
};

// Throws Status::argument if there is no such page.
int checked_page(const Image& image, size_t index);

// `error`, with a message that starts with the page's name.
Error on_page(const Error& error, const Image& image, int index);

struct FinishedPage {
  Page page;
  std::string image_name;
  int index = 0;  // Of the page in its image.
};

// A page is decoded only when a thread is free to read it, so memory depends on the number of
// threads and not on the number of pages. Threads may share a job.
class Job {
 public:
  // `engine` outlives the job.
  Job(const EngineCore& engine, JobOptions options);
  // Abandons the pending pages.
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  [[nodiscard]] size_t pending() const;
  [[nodiscard]] size_t room() const { return capacity_ - pending(); }

  // Throws Status::argument if there is no such page, or no room.
  void add(const Image& image, size_t index);

  // The oldest pending page. If that one failed, throws its error, which starts with its name.
  FinishedPage take();

 private:
  struct Entry;
  using Entries = std::deque<std::shared_ptr<Entry>>;
  using Group = std::span<const std::shared_ptr<Entry>>;

  [[nodiscard]] size_t unstarted() const;
  std::shared_ptr<Entry> start_next(size_t started_already);
  void decode(Entry& entry) const noexcept;
  void read(Group group) const noexcept;
  void read_a_group() noexcept;

  const EngineCore& engine_;
  const JobOptions options_;
  const size_t capacity_;
  std::atomic<bool> abandoned_ = false;
  mutable std::mutex mutex_;
  size_t added_ = 0;
  Entries pending_;
  Entries unstarted_;
  Backlog backlog_;  // Last, so that its tasks have ended before what they use is destroyed.
};

}  // namespace recto
