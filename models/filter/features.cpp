// usage: line-features LANGUAGES IMAGE...
// Prints a row for each line that is found: its image, corners, reading and features.
#include <iostream>

#include "engine/line_filter.hpp"
#include "engine/place.hpp"
#include "engine/read_pages.hpp"
#include "image/image.hpp"

using namespace recto;

int main(int argc, char** argv) try {
  EngineConfig config;
  config.languages = argc > 1 ? argv[1] : "";
  config.threads = 1;
  const EngineCore engine(config);
  for (int i = 2; i < argc; ++i) {
    const Raster raster = Image::open(argv[i]).decode(0, engine.kernels(), engine.limits(), {});
    PageTask task{&raster, {}};
    task.before_filter = [&](const PageContext& context, const PageRecord& page) {
      const std::vector<LineFeatures> features = features_of(context, page);
      for (size_t n = 0; n < features.size(); ++n) {
        const RejectedLine line = place_rejected(page.lines[n], raster.luma.size());
        std::cout << argv[i] << '\t';
        for (const Point corner : line.quad) std::cout << corner.x << ' ' << corner.y << ' ';
        std::cout << '\t' << line.text << '\t';
        for (const int value : features[n]) std::cout << value << ' ';
        std::cout << '\n';
      }
    };
    const PageOutcome outcome = read_pages(engine, {&task, 1}, {})[0];
    if (outcome.failure) std::rethrow_exception(outcome.failure);
  }
} catch (const std::exception& error) {
  std::cerr << "line-features: " << error.what() << '\n';
  return 1;
}
