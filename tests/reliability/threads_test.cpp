// One engine, many threads of the host.
#include <atomic>
#include <thread>

#include "support/prose.hpp"
#include "support/wear.hpp"

// Last: see there.
#include "api/public.hpp"

using namespace recto::test;

namespace {

constexpr size_t hosts = 8;

std::vector<cxx::Image> varied_images() {
  std::vector<cxx::Image> images;
  for (int i = 0; i < 4; ++i) {
    const recto::Raster clean = canvas_around(prose(2 * i, 2), 20, body(400, 18 + 4 * i)).raster();
    images.push_back(image_of(turned_by_quarters(scanned(clean, i), i)));
  }
  return images;
}

std::string json_of(const cxx::Page& page) {
  cxx::Writer writer("json");
  writer.add(page);
  return std::string(writer.take());
}

template <typename Work>
void on_each_host(const Work& work) {
  std::vector<std::thread> threads;
  for (size_t host = 0; host < hosts; ++host) threads.emplace_back(work, host);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

LOOP_TEST(eight_threads_that_share_an_engine_get_the_results_of_one, 2) {
  const std::vector<cxx::Image> images = varied_images();
  const cxx::Engine engine = english(_i == 0 ? 1 : 4);
  std::vector<std::string> results(hosts);
  on_each_host(
      [&](size_t host) { results[host] = json_of(engine.read(images[host % images.size()])); });
  const cxx::Engine alone = english(1);
  for (size_t i = 0; i < images.size(); ++i) {
    const cxx::Page page = alone.read(images[i]);
    ck_assert_uint_gt(page.root().words().size(), 15);
    ASSERT_TEXT(results[i], json_of(page));
    ASSERT_TEXT(results[i + images.size()], json_of(page));
  }
}

TEST(threads_may_share_a_job) {
  const cxx::Image image = image_of_text("harbour");
  std::atomic<size_t> finished = 0;
  const auto listener = [&](size_t /*page*/, int percent) { finished += size_t(percent == 100); };
  cxx::Job job(english(3), cxx::ReadOptions().progress(listener));
  std::vector<std::string> texts(hosts);
  on_each_host([&](size_t host) {
    job.add(image);
    texts[host] = job.take().text();
  });
  for (const std::string& text : texts) ASSERT_TEXT(text, "harbour\n");
  ck_assert_uint_eq(finished, hosts);
}

TEST(reads_that_are_stopped_leave_the_others_whole) {
  const cxx::Image image = varied_images().front();
  const cxx::Engine engine = english(3);
  std::vector<std::string> results(hosts);
  on_each_host([&](size_t host) {
    cxx::Cancel cancel;
    const auto listener = [&](size_t /*page*/, int percent) {
      if (host % 2 == 1 && percent >= int(10 * host)) cancel.request();
    };
    cxx::Job job(engine, cxx::ReadOptions().cancel(cancel).progress(listener));
    job.add(image);
    job.add(image);  // Abandoned.
    status_of([&] { results[host] = json_of(job.take()); });
  });
  const std::string right = json_of(engine.read(image));
  for (size_t host = 0; host < hosts; ++host)
    ASSERT_TEXT(results[host], host % 2 == 0 ? right : "");
}
