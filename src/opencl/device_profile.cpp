#include "opencl/device_profile.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include "opencl/cache.hpp"

namespace recto::opencl {
namespace {

CacheEntry entry_for(const Host& host) {
  return {"profile", std::string("1\n") + isa_name(host.kernels.isa) + '\n' + kernel_source()};
}

// A line with the identity, one with the time to start, and one for each stage.
void write(std::ostream& out, const DeviceProfile& profile) {
  out << profile.identity << '\n' << profile.start_seconds << '\n';
  for (const StageProfile& stage : profile.stages) {
    out << stage.correct << ' ' << stage.size << ' ' << stage.cpu_seconds << ' '
        << stage.device_seconds << ' ' << stage.least_seconds << '\n';
  }
}

bool read(std::istream& in, DeviceProfile& profile) {
  std::getline(in, profile.identity) >> profile.start_seconds;
  for (StageProfile& stage : profile.stages) {
    in >> stage.correct >> stage.size >> stage.cpu_seconds >> stage.device_seconds >>
        stage.least_seconds;
  }
  return in.get() == '\n';
}

}  // namespace

int64_t multiply_adds_per_step(const Weights& weights) {
  int64_t products = 0;
  int64_t positions =
      int64_t{weights.height} / columns_per_step * columns_per_step * columns_per_step;
  int rows = weights.height;
  for (const Layer& layer : weights.layers) {
    if (layer.kind == LayerKind::strided_convolution)
      positions = rows = layer.footprint.output_rows(rows);
    for (const Matrix& matrix : layer.matrices)
      products += positions * matrix.outputs * matrix.inputs;
    const LayerType& type = layer.type();
    positions = type.output == Tensor::grid ? positions / type.pool.x / type.pool.y : 1;
  }
  return products;
}

double StageProfile::gain(double work, int threads) const {
  return correct ? std::max(cpu_seconds / threads - device_seconds, 0.0) * work / double(size) : 0;
}

bool StageProfile::is_worth(int64_t work, int threads) const {
  return gain(double(work), threads) > 0 && gain(double(work), 1) > least_seconds;
}

double DeviceProfile::gain(const ForStages<double>& work, int threads) const {
  double seconds = 0;
  for (size_t n = 0; n < stages.size(); ++n) seconds += stages[n].gain(work[n], threads);
  return seconds;
}

std::vector<DeviceProfile> load_profiles(const Host& host) {
  std::istringstream in(entry_for(host).read().value_or(""));
  in.imbue(std::locale::classic());
  std::vector<DeviceProfile> profiles;
  for (DeviceProfile profile; read(in, profile);) profiles.push_back(profile);
  return profiles;
}

// Of two processes that store at once, one's profile may be lost. It is then made again.
std::string store_profile(const Host& host, const DeviceProfile& profile) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  for (const DeviceProfile& other : load_profiles(host)) {
    if (other.identity != profile.identity) write(out, other);
  }
  write(out, profile);
  const CacheEntry entry = entry_for(host);
  return entry.write(out.str()) ? entry.path() : "";
}

}  // namespace recto::opencl
