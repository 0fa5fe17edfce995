// The device "auto".
#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "opencl/device_profile.hpp"

namespace recto::opencl {
namespace {

class AutomaticDevice final : public Accelerator {
 public:
  AutomaticDevice(Host host, int64_t long_job) : host_(std::move(host)), long_job_(long_job) {}

  // One thread may start a device here, while the others read on.
  void page_begins(size_t pages_waiting) noexcept override {
    const int64_t pages_before = pages_++;
    const std::unique_lock lock(choice_mutex_, std::try_to_lock);
    if (pages_before == 0 || !lock || chosen_.device || has_given_up_) return;
    // The pages in the queue are taken to be like those so far, and the run is expected to
    // last at least as long again as it has.
    const double share = 1 + double(pages_waiting) / double(pages_before);
    ForStages<double> work{};
    for (size_t n = 0; n < work.size(); ++n) work[n] = share * double(work_so_far_[n]);
    try {
      choose_device(work);
    } catch (...) {
      has_given_up_ = true;  // Out of memory. The CPU needs less, and may still finish.
    }
  }

  [[nodiscard]] bool has_network() const override {
    return is_running() && chosen_.profile[DeviceStage::network].gain(1, host_.threads) > 0;
  }

  [[nodiscard]] bool takes(DeviceStage stage, int64_t size) const override {
    work_so_far_[size_t(stage)] += size;
    return is_running() && chosen_.profile[stage].is_worth(size, host_.threads);
  }

  bool run(const std::function<void(const ImagePasses&)>& pass) const override {
    return is_running() && attempt([&] { chosen_.device->run(pass); });
  }

  bool run_network(size_t language, int64_t steps,
                   const std::function<void(const DeviceNetwork&)>& work) const override {
    return takes(DeviceStage::network,
                 steps * multiply_adds_per_step(*host_.models[language].weights)) &&
           attempt([&] { chosen_.device->run_network(language, steps, work); });
  }

  [[nodiscard]] const char* warning() const override {
    const std::lock_guard lock(warning_mutex_);
    return warning_.empty() ? nullptr : warning_.c_str();
  }

 private:
  [[nodiscard]] bool is_running() const { return is_ready_ && !has_failed_; }

  // False if the device fails. If that is the chosen one, it is not used again.
  template <typename Work>
  bool attempt(const Work& work) const {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (error.status() != Status::device) throw;
      if (is_ready_) has_failed_ = true;
      const std::lock_guard lock(warning_mutex_);
      const char* const outcome = "the work was done without it, with the same result";
      if (warning_.empty()) warning_ = describe({.cause = error.parts().cause, .remedy = outcome});
      return false;
    }
  }

  void choose_device(const ForStages<double>& work) {
    if (!untried_) untried_ = load_profiles(host_);
    const double network = work[size_t(DeviceStage::network)];
    if (!has_looked_for_gpus_ && network >= double(long_job_) * host_.threads) {
      has_looked_for_gpus_ = true;
      profile_new_gpus(work);
    }
    const auto profit = [&](const DeviceProfile& profile) {
      return profile.gain(work, host_.threads) - profile.start_seconds;
    };
    while (!chosen_.device && !untried_->empty()) {
      const auto best = std::ranges::max_element(*untried_, {}, profit);
      if (profit(*best) <= 0) return;
      const DeviceProfile profile = *best;
      untried_->erase(best);
      start(profile);
    }
  }

  // OpenCL on the CPU competes with our own kernels for the same cores, and is not worth a look.
  void profile_new_gpus(const ForStages<double>& work) {
    std::vector<DeviceProfile> known = load_profiles(host_);
    ProfiledDevice best;
    for (const FoundDevice& found : find_devices()) {
      if (found.is_cpu || std::ranges::count(known, found.identity, &DeviceProfile::identity) > 0)
        continue;
      attempt([&] {
        ProfiledDevice profiled = measure(found, host_);
        store_profile(host_, known.emplace_back(profiled.profile));
        if (profiled.profile.gain(work, host_.threads) > best.profile.gain(work, host_.threads)) {
          best = std::move(profiled);
        }
      });
    }
    if (best.device) attempt([&] { adopt(std::move(best)); });
  }

  // The device may be gone, or be that of another machine with the same home folder.
  void start(const DeviceProfile& profile) {
    const std::vector<FoundDevice> devices = find_devices();
    const auto found = std::ranges::find(devices, profile.identity, &FoundDevice::identity);
    if (found == devices.end()) return;
    attempt([&] { adopt({std::make_unique<const Device>(*found, host_), profile}); });
  }

  void adopt(ProfiledDevice candidate) {
    for (size_t n = 0; n < stage_names.size(); ++n) {
      if (candidate.profile.stages[n].gain(1, host_.threads) > 0) {
        verify(*candidate.device, host_, DeviceStage(n));
      }
    }
    chosen_ = std::move(candidate);
    is_ready_ = true;
  }

  const Host host_;
  const int64_t long_job_;
  std::atomic<int64_t> pages_ = 0;
  mutable ForStages<std::atomic<int64_t>> work_so_far_{};

  std::mutex choice_mutex_;  // For the next four.
  bool has_looked_for_gpus_ = false;
  bool has_given_up_ = false;
  std::optional<std::vector<DeviceProfile>> untried_;
  ProfiledDevice chosen_;  // Once is_ready_, it never changes and any thread may use it.

  std::atomic<bool> is_ready_ = false;
  mutable std::atomic<bool> has_failed_ = false;
  mutable std::mutex warning_mutex_;
  mutable std::string warning_;
};

}  // namespace

std::unique_ptr<Accelerator> make_automatic(const Host& host, int64_t long_job) {
  return std::make_unique<AutomaticDevice>(host, long_job);
}

}  // namespace recto::opencl
