#include "kernels/trial.hpp"

#include <algorithm>
#include <chrono>

namespace recto::test {
namespace {

constexpr size_t guard_bytes = 128;
constexpr uint8_t pattern = 0xA5;

}  // namespace

Trial::Trial(const KernelTables& tables, uint64_t seed, Purpose purpose)
    : kernels(tables), state_(seed), purpose_(purpose) {}

// SplitMix64: the standard distributions differ between libraries, and a seed must travel.
int Trial::random(int low, int high) {
  uint64_t bits = state_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return low + int((bits >> 32) * uint64_t(high - low + 1) >> 32);
}

int Trial::size(int typical, int low, int high) {
  return timed() ? typical : random(low, random(low, high));
}

// An input ends where its block does, so that a sanitizer sees a read past it.
uint8_t* Trial::allocate(size_t bytes, size_t alignment, bool is_output) {
  const size_t skew = timed() ? 0 : random(0, 15) * alignment;
  if (!is_output) return inputs_.emplace_back(skew + bytes).data() + skew;
  return outputs_.emplace_back(skew + bytes + 2 * guard_bytes, pattern).data() + skew + guard_bytes;
}

bool Trial::guards_are_intact() const {
  return std::all_of(outputs_.begin(), outputs_.end(), [](const AlignedVector<uint8_t>& block) {
    return std::count(block.begin(), block.begin() + guard_bytes, pattern) == guard_bytes &&
           std::count(block.end() - guard_bytes, block.end(), pattern) == guard_bytes;
  });
}

void Trial::run(double work, const std::function<void()>& call) {
  if (timed()) {
    work_per_second_ = work * calls_per_second(call);
  } else {
    call();
  }
}

double calls_per_second(const std::function<void()>& call) {
  const auto seconds_for = [&](int calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int n = 0; n < calls; ++n) call();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  constexpr double round_seconds = 200e-6;
  constexpr int rounds = 100;
  call();
  int calls = 1;
  while (seconds_for(calls) < round_seconds) calls *= 2;
  double best = seconds_for(calls);
  for (int round = 1; round < rounds; ++round) best = std::min(best, seconds_for(calls));
  return calls / best;
}

}  // namespace recto::test
