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
  size_t failed_turn = SIZE_MAX;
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
    for (size_t turn = 0; turn < count; ++turn) task(turn);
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
    bool dismissed = false;
#pragma omp parallel num_threads(size_)
    if (omp_get_thread_num() == 0) {
      finish(loop, lock);
      dismissed = true;
      has_team_ = !threads_.empty();
      lock.unlock();
      changed_.notify_all();
    } else {
      serve(dismissed);
    }
  } else {
    finish(loop, lock);
  }
#else
  recruit(count - 1);
  finish(loop, lock);
#endif
  if (loop.failure) std::rethrow_exception(loop.failure);
}

// Starts threads until `wanted` are idle. Should the system refuse one, callers do its share.
void ThreadPool::recruit(size_t wanted) noexcept {
  try {
#ifdef _OPENMP
    // A team needs a thread to lead it, and background tasks have no caller.
    if (size_ == 1 || wanted == 0 || !threads_.empty()) return;
    threads_.emplace_back([this] {
#pragma omp parallel num_threads(size_ - 1)
      serve(closing_);
    });
    has_team_ = true;
#else
    while (idle_threads_ < wanted && threads_.size() + 1 < size_t(size_)) {
      threads_.emplace_back([this] { serve(closing_); });
      ++idle_threads_;
    }
#endif
  } catch (const std::exception&) {
    return;
  }
}

void ThreadPool::serve(const bool& dismissed) {
  const bool takes_errands = &dismissed == &closing_;  // A borrowed team must be free to leave.
  Lock lock(mutex_);
  while (!dismissed) {
    // A page of its own keeps a thread busy for longer than a share in another's.
    --idle_threads_;
    const bool worked = (takes_errands && run_an_errand(nullptr, lock)) || help_a_loop(0, lock);
    ++idle_threads_;
    if (!worked) sleep(lock);
  }
}

void ThreadPool::finish(Loop& loop, Lock& lock) {
  while (loop.started < loop.count) run_turn(loop, lock);
  // Older loops are left alone: a turn of one that encloses this may be far longer than the wait.
  while (loop.running > 0) {
    if (!help_a_loop(loop.number, lock)) sleep(lock);
  }
}

void ThreadPool::run_turn(Loop& loop, Lock& lock) {
  const size_t turn = loop.started++;
  if (loop.started == loop.count) std::erase(loops_, &loop);
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.task(turn);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure && turn < loop.failed_turn) {
    loop.failure = std::move(failure);
    loop.failed_turn = turn;
    loop.started = loop.count;
    std::erase(loops_, &loop);
  }
  if (--loop.running == 0 && loop.started == loop.count) changed_.notify_all();
}

bool ThreadPool::help_a_loop(uint64_t newer_than, Lock& lock) {
  const auto found = std::find_if(loops_.begin(), loops_.end(),
                                  [&](const Loop* loop) { return loop->number > newer_than; });
  if (found == loops_.end()) return false;
  run_turn(**found, lock);
  return true;
}

// A null `owner` stands for any.
bool ThreadPool::run_an_errand(const Backlog* owner, Lock& lock) {
  const auto found = std::find_if(errands_.begin(), errands_.end(), [&](const Errand& errand) {
    return owner == nullptr || errand.owner == owner;
  });
  if (found == errands_.end()) return false;
  Errand errand = std::move(*found);
  errands_.erase(found);
  ++errand.owner->running_;
  lock.unlock();
  errand.task();
  errand.task = nullptr;  // What it holds is released before its owner may go.
  lock.lock();
  --errand.owner->running_;
  changed_.notify_all();
  return true;
}

Backlog::~Backlog() {
  ThreadPool::Lock lock(pool_.mutex_);
  std::erase_if(pool_.errands_, [&](const auto& errand) { return errand.owner == this; });
  while (running_ > 0) pool_.sleep(lock);
}

void Backlog::post(std::function<void()> task) {
  const ThreadPool::Lock lock(pool_.mutex_);
  pool_.errands_.push_back({this, std::move(task)});
  pool_.recruit(pool_.errands_.size() - 1);  // One is left for the thread that will wait for it.
  pool_.changed_.notify_all();
}

void Backlog::help_until(const std::function<bool()>& done) {
  ThreadPool::Lock lock(pool_.mutex_);
  while (!done()) {
    if (!pool_.run_an_errand(this, lock) && !pool_.help_a_loop(0, lock)) pool_.sleep(lock);
  }
}

}  // namespace recto
