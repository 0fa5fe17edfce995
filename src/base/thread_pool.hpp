// Threads for coarse tasks: pages, bands of an image, batches of lines.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace recto {

class Backlog;

// Callers take part in the work, so a pool of size N has N - 1 threads of its own. They start when
// there is first work for them, and sleep when there is none. Any thread may call any method.
class ThreadPool {
 public:
  explicit ThreadPool(int size);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int size() const { return size_; }

  // Runs task(0) to task(count - 1), starting them in that order, and returns when all have ended.
  // A task may call for_each() itself. Once one throws no more are started, and the exception of
  // the lowest index is rethrown.
  void for_each(size_t count, const std::function<void(size_t)>& task);

 private:
  friend class Backlog;
  struct Loop;
  struct PostedTask {
    Backlog* owner;
    std::function<void()> task;
  };
  using Lock = std::unique_lock<std::mutex>;

  void start_threads(size_t wanted) noexcept;
  void work_until(const bool& stop);
  void finish(Loop& loop, Lock& lock);
  void run_iteration(Loop& loop, Lock& lock);
  bool help_a_loop(uint64_t newer_than, Lock& lock);
  bool run_a_posted_task(const Backlog* owner, Lock& lock);
  void sleep(Lock& lock) { changed_.wait(lock); }

  const int size_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Loop*> loops_;  // Those with iterations not yet started, oldest first.
  std::deque<PostedTask> posted_;
  std::vector<std::thread> threads_;
  uint64_t loops_begun_ = 0;
  size_t idle_threads_ = 0;
  bool closing_ = false;
  [[maybe_unused]] bool has_team_ = false;  // An OpenMP team is at work.
};

// Tasks that run on a pool in the background, started in the order that they were posted.
class Backlog {
 public:
  explicit Backlog(ThreadPool& pool) : pool_(pool) {}
  // Drops the tasks that have not started and waits for the others.
  ~Backlog();
  Backlog(const Backlog&) = delete;
  Backlog& operator=(const Backlog&) = delete;

  // `task` must not throw. It may not start before help_until() is called.
  void post(std::function<void()> task);

  // Works on this backlog until `done`, which is asked whenever one of its tasks ends or is
  // posted. It is called with the pool locked, so it must not use the pool.
  void help_until(const std::function<bool()>& done);

 private:
  friend class ThreadPool;

  ThreadPool& pool_;
  int running_ = 0;
};

}  // namespace recto
