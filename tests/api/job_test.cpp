#include "api/public.hpp"

namespace {

constexpr int thread_counts[] = {1, 2, 7};

std::string tsv_of(const cxx::Page& page) {
  cxx::Writer writer("tsv");
  writer.add(page);
  return std::string(writer.take());
}

}  // namespace

LOOP_TEST(a_job_gives_what_single_reads_give_in_order, std::size(thread_counts)) {
  std::vector<cxx::Image> images;
  images.reserve(50);
  for (int number = 0; number < 50; ++number) {
    images.push_back(image_of_text("Berth " + std::to_string(100 + number) +
                                   (number % 7 == 0 ? "\nis kept for the mail boat" : "")));
  }
  const cxx::Engine single = english();
  cxx::Job job(english(thread_counts[_i]));
  size_t added = 0;
  for (size_t taken = 0; taken < images.size(); ++taken) {
    while (added < images.size() && job.room() > 0) job.add(images[added++]);
    const cxx::Page page = job.take();
    ASSERT_CONTAINS(page.text(), "Berth " + std::to_string(100 + taken));
    ASSERT_TEXT(tsv_of(page), tsv_of(single.read(images[taken])));
  }
  ck_assert_uint_eq(job.pending(), 0);
}

TEST(a_job_is_bounded_and_may_be_abandoned) {
  const cxx::Image image = image_of_text("harbour");
  cxx::Job job(english(3));
  ck_assert_int_eq(status_of([&] { job.take(); }), RECTO_ERR_ARGUMENT);
  const size_t room = job.room();
  for (size_t i = 0; i < room; ++i) job.add(image);
  ck_assert_int_eq(status_of([&] { job.add(image); }), RECTO_ERR_ARGUMENT);
  ASSERT_TEXT(job.take().text(), "harbour\n");
  ck_assert(job.room() == 1 && job.pending() == room - 1);
}

LOOP_TEST(a_bad_page_fails_alone_and_by_name, std::size(thread_counts)) {
  const std::string_view cut_short = "P5 100 100 255\n";
  cxx::Job job(english(thread_counts[_i]));
  job.add(image_of_text("before"));
  job.add(cxx::Image::from_memory(cut_short.data(), cut_short.size(), "cut.pgm"));
  job.add(image_of_text("after"));
  ASSERT_TEXT(job.take().text(), "before\n");
  recto_page* page = nullptr;
  recto_error* error = nullptr;
  ck_assert_int_eq(recto_job_take(job.get(), &page, &error), RECTO_ERR_BAD_IMAGE);
  ck_assert(std::string_view(recto_error_message(error)).starts_with("cut.pgm: "));
  recto_error_free(error);
  ASSERT_TEXT(job.take().text(), "after\n");
}

TEST(cancelling_a_job_fails_the_pages_that_are_left) {
  cxx::Cancel cancel;
  cxx::Job job(english(), cxx::ReadOptions().cancel(cancel));
  job.add(image_of_text("harbour"));
  job.add(image_of_text("harbour"));
  cancel.request();
  while (job.pending() > 0) ck_assert_int_eq(status_of([&] { job.take(); }), RECTO_ERR_CANCELLED);
}
