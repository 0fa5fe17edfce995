// One call of one kernel. The same seed gives the same inputs, so running a trial at two levels
// must leave the same bytes in its outputs.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/aligned.hpp"
#include "kernels/kernels.hpp"

namespace recto::test {

class Trial {
 public:
  enum class Purpose : uint8_t { check, time };

  Trial(const KernelTables& tables, uint64_t seed, Purpose purpose);

  const KernelTables& kernels;

  [[nodiscard]] bool timed() const { return purpose_ == Purpose::time; }

  // From `low` to `high`, both included.
  int random(int low, int high);
  // `typical` when timing. Otherwise any size in the range, most often a small one.
  int size(int typical, int low, int high);

  // Values in the range: random ones, or in some trials only the extremes.
  template <typename T>
  T* input(size_t count, int low, int high) {
    T* const values = reinterpret_cast<T*>(allocate(count * sizeof(T), sizeof(T), false));
    const int fill = timed() ? -1 : random(-4, 2);
    for (T& value : std::span(values, count)) {
      value = T(fill < 0 ? random(low, high) : (fill == 2 ? random(0, 1) : fill) == 0 ? low : high);
    }
    return values;
  }
  uint8_t* pixels(size_t count) { return input<uint8_t>(count, 0, 255); }

  // Filled with a pattern and set between guards, all of which is compared.
  template <typename T>
  T* output(size_t count) {
    return reinterpret_cast<T*>(allocate(count * sizeof(T), sizeof(T), true));
  }

  // Calls the kernel once, or times it. `work` is in the case's unit.
  void run(double work, const std::function<void()>& call);

  [[nodiscard]] const std::vector<AlignedVector<uint8_t>>& outputs() const { return outputs_; }
  [[nodiscard]] bool guards_are_intact() const;
  [[nodiscard]] double work_per_second() const { return work_per_second_; }

 private:
  uint8_t* allocate(size_t bytes, size_t alignment, bool is_output);

  uint64_t state_;
  Purpose purpose_;
  std::vector<AlignedVector<uint8_t>> inputs_;
  std::vector<AlignedVector<uint8_t>> outputs_;
  double work_per_second_ = 0;
};

struct Case {
  const char* name;
  const char* unit;  // Of work.
  void (*run)(Trial& trial);
};

std::vector<Case> image_cases();
std::vector<Case> network_cases();

// The best of many short rounds, so that other work on the machine does not show.
double calls_per_second(const std::function<void()>& call);

// Multiply-adds a second of the level's instruction for byte products, with nothing else to do.
// Zero for scalar.
double peak_rate(Isa isa);

}  // namespace recto::test
