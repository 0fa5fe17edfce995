/* Prints the text of every page of an image.
 *
 *     cc read.c $(pkg-config --cflags --libs recto) -o read && ./read sample.png */
#include <recto/recto.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: read IMAGE\n", stderr);
    return 2;
  }
  recto_error* error = NULL;
  recto_engine* engine = NULL;
  recto_image* image = NULL;
  recto_status status = recto_engine_new(NULL, &engine, &error);
  if (status == RECTO_OK) status = recto_image_open(argv[1], &image, &error);

  for (size_t i = 0; status == RECTO_OK && i < recto_image_page_count(image); ++i) {
    recto_page* page = NULL;
    status = recto_read(engine, image, i, NULL, &page, &error);
    if (status == RECTO_OK) fputs(recto_node_text(recto_page_root(page)), stdout);
    recto_page_free(page);
  }

  if (status != RECTO_OK) fprintf(stderr, "%s\n", recto_error_message(error));
  recto_error_free(error);
  recto_image_free(image);
  recto_engine_free(engine);
  return status == RECTO_OK ? 0 : 1;
}
