// PDFs as a program sees them that has the library in its process. tests/cli has the kinds of page.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "api/public.hpp"

namespace {

// libqpdf makes the index and finds the lengths.
cxx::Image pdf_of(const std::vector<std::string>& texts) {
  std::string kids;
  std::string file = "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n";
  int number = 3;
  for (const std::string& text : texts) {
    const std::string page = std::to_string(number++);
    const std::string content = std::to_string(number++);
    kids += page + " 0 R ";
    file += page + " 0 obj <</Type/Page/Parent 2 0 R/Contents ";
    file += content + " 0 R>> endobj\n";
    file += content + " 0 obj <<>> stream\nBT /F 14 Tf 10 10 Td (";
    file += text + ") Tj ET\nendstream endobj\n";
  }
  file += "2 0 obj <</Type/Pages/Kids[" + kids + "]/Count " + std::to_string(texts.size()) +
          "/MediaBox[0 0 100 30]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
          "/Encoding/WinAnsiEncoding>>>>>>>> endobj\ntrailer <</Root 1 0 R/Size 99>>\n";
  return cxx::Image::from_memory(file.data(), file.size(), "in.pdf", "not needed");
}

int open_descriptors() {
  int count = 0;
  for (int descriptor = 0; descriptor < 256; ++descriptor)
    count += int(fcntl(descriptor, F_GETFD) != -1);
  return count;
}

}  // namespace

TEST(a_pdf_gives_its_own_words_unless_ocr_is_forced) {
  const cxx::Engine engine = english();
  const cxx::Image image = pdf_of({"Zo\\353 \\247 12", "harbour"});
  ck_assert_uint_eq(image.page_count(), 2);
  const cxx::Page own = engine.read(image, 0);
  ASSERT_TEXT(own.text(), "Zoë § 12\n");
  ck_assert(own.root().words()[0].from_pdf() && !own.root().from_pdf());
  const cxx::Page read = engine.read(image, 1, cxx::ReadOptions().force_ocr());
  ASSERT_TEXT(read.text(), "harbour\n");
  ck_assert(!read.root().words()[0].from_pdf());
}

TEST(threads_share_a_pdf_and_leave_no_descriptor_or_child) {
  const std::vector<std::string> texts = {"first", "second", "third", "fourth"};
  const cxx::Engine engine = english(2);
  const cxx::Image image = pdf_of(texts);
  const int descriptors = open_descriptors();
  std::vector<std::string> read(texts.size());
  std::vector<std::thread> threads;
  for (size_t i = 0; i < texts.size(); ++i) {
    threads.emplace_back([&, i] { read[i] = engine.read(image, i).text(); });
  }
  for (std::thread& thread : threads) thread.join();
  for (size_t i = 0; i < texts.size(); ++i) ASSERT_TEXT(read[i], texts[i] + '\n');
  ck_assert_int_eq(open_descriptors(), descriptors);
  ck_assert_int_eq(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST(a_pdf_is_read_by_a_program_whose_standard_input_is_closed) {
  const cxx::Engine engine = english();
  close(STDIN_FILENO);
  ASSERT_TEXT(engine.read(pdf_of({"harbour"})).text(), "harbour\n");
}
