#include "base/thread_pool.hpp"

#include <atomic>
#include <filesystem>
#include <latch>

#include "support/check.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr int sizes[] = {1, 2, 7};

long threads_in_process() {
  std::error_code error;
  const std::filesystem::directory_iterator tasks("/proc/self/task", error);
  if (error) skip("this system does not list a process's threads");
  return long(std::distance(tasks, {}));
}

}  // namespace

LOOP_TEST(every_turn_of_nested_loops_runs_once, std::size(sizes)) {
  ThreadPool pool(sizes[_i]);
  std::vector<int> runs(40 * 25);
  pool.for_each(40, [&](size_t a) { pool.for_each(25, [&](size_t b) { ++runs[a * 25 + b]; }); });
  ck_assert(runs == std::vector<int>(runs.size(), 1));
  pool.for_each(0, [](size_t) { ck_abort(); });
}

LOOP_TEST(the_exception_of_the_lowest_turn_is_thrown, std::size(sizes)) {
  ThreadPool pool(sizes[_i]);
  for (int round = 0; round < 200; ++round) {
    const Error error = error_of([&] {
      pool.for_each(50, [](size_t turn) {
        if (turn >= 3) throw Error(Status::internal, std::to_string(turn));
      });
    });
    ASSERT_TEXT(error.what(), "3");
  }
}

// These would hang if the turns did not run at once.
TEST(a_loop_uses_every_thread) {
  ThreadPool pool(4);
  std::latch all_inside(4);
  std::atomic<int> passed = 0;
  pool.for_each(4, [&](size_t) {
    all_inside.arrive_and_wait();
    ++passed;
  });
  ck_assert_int_eq(passed, 4);
}

TEST(idle_threads_help_with_a_background_tasks_loop) {
  ThreadPool pool(3);
  Backlog backlog(pool);
  std::latch all_inside(3);
  std::atomic<bool> done = false;
  backlog.post([&] {
    pool.for_each(3, [&](size_t) { all_inside.arrive_and_wait(); });
    done = true;
  });
  backlog.help_until([&] { return done.load(); });
  ck_assert(all_inside.try_wait());
}

TEST(threads_start_only_when_there_is_work_for_them) {
  // A sanitiser starts a thread of its own along with the first.
  ThreadPool first(2);
  Backlog backlog(first);
  for (int task = 0; task < 2; ++task) backlog.post([] {});
  const long before = threads_in_process();
  ThreadPool single(1);
  single.for_each(100, [](size_t) {});
  ThreadPool pool(8);
  ck_assert_int_eq(threads_in_process(), before);
#ifndef _OPENMP  // Its teams come whole.
  pool.for_each(1, [](size_t) {});
  ck_assert_int_eq(threads_in_process(), before);
  pool.for_each(3, [](size_t) {});
  ck_assert_int_eq(threads_in_process(), before + 2);
#endif
  pool.for_each(100, [](size_t) {});
  ck_assert_int_eq(threads_in_process(), before + 7);
}

LOOP_TEST(host_threads_may_share_a_pool, std::size(sizes)) {
  ThreadPool pool(sizes[_i]);
  std::vector<size_t> totals(6);
  std::vector<std::thread> hosts;
  hosts.reserve(totals.size());
  for (size_t& total : totals) {
    hosts.emplace_back([&] {
      std::atomic<size_t> sum = 0;
      std::atomic<int> ended = 0;
      Backlog backlog(pool);
      for (int task = 0; task < 50; ++task) {
        backlog.post([&] {
          pool.for_each(10, [&](size_t turn) { sum += turn; });
          ++ended;
        });
      }
      backlog.help_until([&] { return ended == 50; });
      total = sum;
    });
  }
  for (std::thread& host : hosts) host.join();
  ck_assert(totals == std::vector<size_t>(6, 50 * 45));
}

TEST(a_backlog_drops_what_has_not_started) {
  ThreadPool pool(1);
  std::vector<int> order;
  {
    Backlog backlog(pool);
    for (int task = 0; task < 5; ++task) backlog.post([&, task] { order.push_back(task); });
    backlog.help_until([&] { return order.size() == 2; });
  }
  ck_assert(order == (std::vector{0, 1}));
}
