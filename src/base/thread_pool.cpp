#include "base/thread_pool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace recto {

// One call of for_each(). It lives on that caller's stack.
struct ThreadPool::Loop {
  const std::function<void(size_t)>& task;
  size_t count = 0;
  uint64_t number = 0;
  size_t started = 0;
  size_t running = 0;
  std::exception_ptr failure{};
  size_t failed_index = SIZE_MAX;
};

ThreadPool::ThreadPool(int size) : size_(std::max(size, 1)) {}

ThreadPool::~ThreadPool() {
  {
    const Lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_each(size_t count, const std::function<void(size_t)>& task) {
  if (size_ == 1 || count == 0) {
    for (size_t index = 0; index < count; ++index) task(index);
    return;
  }
  Lock lock(mutex_);
  Loop loop{.task = task, .count = count, .number = ++loops_begun_};
  loops_.push_back(&loop);
  if (count > 1) changed_.notify_all();
#ifdef _OPENMP
  // The outermost loop borrows the caller's team. Its members wait on our condition variable
  // rather than at OpenMP's barriers, which spin.
  if (!has_team_ && omp_in_parallel() == 0) {
    has_team_ = true;
    bool stop = false;
#pragma omp parallel num_threads(size_)
    if (omp_get_thread_num() == 0) {
      finish(loop, lock);
      stop = true;
      has_team_ = !threads_.empty();
      lock.unlock();
      changed_.notify_all();
    } else {
      work_until(stop);
    }
  } else {
    finish(loop, lock);
  }
#else
  start_threads(count - 1);
  finish(loop, lock);
#endif
  if (loop.failure) std::rethrow_exception(loop.failure);
}

// Starts threads until `wanted` are idle. If the system refuses one, the callers do its work.
void ThreadPool::start_threads(size_t wanted) noexcept {
  try {
#ifdef _OPENMP
    // Posted tasks have no caller to start an OpenMP team, so a thread of our own does.
    if (size_ == 1 || wanted == 0 || !threads_.empty()) return;
    threads_.emplace_back([this] {
#pragma omp parallel num_threads(size_ - 1)
      work_until(closing_);
    });
    has_team_ = true;
#else
    while (idle_threads_ < wanted && threads_.size() + 1 < size_t(size_)) {
      threads_.emplace_back([this] { work_until(closing_); });
      ++idle_threads_;
    }
#endif
  } catch (const std::exception&) {
    return;
  }
}

void ThreadPool::work_until(const bool& stop) {
  const bool takes_posted_tasks = &stop == &closing_;  // A borrowed team must return with its loop.
  Lock lock(mutex_);
  while (!stop) {
    // Posted tasks are whole pages, which keep a thread busy for longer, so they come first.
    --idle_threads_;
    const bool worked =
        (takes_posted_tasks && run_a_posted_task(nullptr, lock)) || help_a_loop(0, lock);
    ++idle_threads_;
    if (!worked) sleep(lock);
  }
}

void ThreadPool::finish(Loop& loop, Lock& lock) {
  while (loop.started < loop.count) run_iteration(loop, lock);
  // Older loops are left alone: an iteration of an outer one may take far longer than the wait.
  while (loop.running > 0) {
    if (!help_a_loop(loop.number, lock)) sleep(lock);
  }
}

void ThreadPool::run_iteration(Loop& loop, Lock& lock) {
  const size_t index = loop.started++;
  if (loop.started == loop.count) std::erase(loops_, &loop);
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.task(index);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure && index < loop.failed_index) {
    loop.failure = std::move(failure);
    loop.failed_index = index;
    loop.started = loop.count;
    std::erase(loops_, &loop);
  }
  if (--loop.running == 0 && loop.started == loop.count) changed_.notify_all();
}

bool ThreadPool::help_a_loop(uint64_t newer_than, Lock& lock) {
  const auto found = std::find_if(loops_.begin(), loops_.end(),
                                  [&](const Loop* loop) { return loop->number > newer_than; });
  if (found == loops_.end()) return false;
  run_iteration(**found, lock);
  return true;
}

// A null `owner` stands for any.
bool ThreadPool::run_a_posted_task(const Backlog* owner, Lock& lock) {
  const auto found = std::find_if(posted_.begin(), posted_.end(), [&](const PostedTask& posted) {
    return owner == nullptr || posted.owner == owner;
  });
  if (found == posted_.end()) return false;
  PostedTask posted = std::move(*found);
  posted_.erase(found);
  ++posted.owner->running_;
  lock.unlock();
  posted.task();
  posted.task = nullptr;  // What it holds is released before its owner may go.
  lock.lock();
  --posted.owner->running_;
  changed_.notify_all();
  return true;
}

Backlog::~Backlog() {
  ThreadPool::Lock lock(pool_.mutex_);
  std::erase_if(pool_.posted_, [&](const auto& posted) { return posted.owner == this; });
  while (running_ > 0) pool_.sleep(lock);
}

void Backlog::post(std::function<void()> task) {
  const ThreadPool::Lock lock(pool_.mutex_);
  pool_.posted_.push_back({this, std::move(task)});
  // One task is left for the thread that will wait for it.
  pool_.start_threads(pool_.posted_.size() - 1);
  pool_.changed_.notify_all();
}

void Backlog::help_until(const std::function<bool()>& done) {
  ThreadPool::Lock lock(pool_.mutex_);
  while (!done()) {
    if (!pool_.run_a_posted_task(this, lock) && !pool_.help_a_loop(0, lock)) pool_.sleep(lock);
  }
}

}  // namespace recto
