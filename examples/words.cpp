// Prints each word of an image with its page, position and confidence, reading pages in parallel.
//
//     c++ -std=c++20 words.cpp $(pkg-config --cflags --libs recto) -o words && ./words sample.png
#include <iostream>
#include <recto/recto.hpp>

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: words IMAGE");
  const recto::Image image = recto::Image::open(argv[1]);
  const recto::Engine engine;
  recto::Job job(engine);

  size_t added = 0;
  for (size_t number = 1; number <= image.page_count(); ++number) {
    while (added < image.page_count() && job.room() > 0) job.add(image, added++);
    const recto::Page page = job.take();
    for (const recto::Node word : page.root().words()) {
      std::cout << number << ' ' << word.box().left << ',' << word.box().top << ' '
                << int(word.confidence()) << "% " << word.text() << '\n';
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
