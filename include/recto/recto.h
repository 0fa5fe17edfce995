/* Recto turns images of pages into text. This header is the manual of its C interface.
 *
 *     recto_engine* engine = NULL;
 *     recto_image* image = NULL;
 *     recto_page* page = NULL;
 *     recto_error* error = NULL;
 *     if (recto_engine_new(NULL, &engine, &error) == RECTO_OK &&
 *         recto_image_open("scan.png", &image, &error) == RECTO_OK &&
 *         recto_read(engine, image, 0, NULL, &page, &error) == RECTO_OK) {
 *       fputs(recto_node_text(recto_page_root(page)), stdout);
 *     } else {
 *       fprintf(stderr, "%s\n", recto_error_message(error));
 *     }
 *     recto_error_free(error);
 *     recto_page_free(page);
 *     recto_image_free(image);
 *     recto_engine_free(engine);
 *
 * Rules that hold for every function:
 *
 * Ownership. What has a recto_*_free() is yours to free. Objects may be freed in any order, since
 * each keeps what it needs of the others, and freeing NULL does nothing. Arguments are copied. A
 * returned `const` pointer is borrowed: it lasts as long as the object that it came from.
 *
 * Errors. The library never prints, exits or lets an exception out. A function that can fail
 * returns a status. On failure it sets its result to NULL and, unless `error` is NULL, sets
 * `*error` to an object that is yours to free; on success it sets `*error` to NULL. Any such
 * function may return RECTO_ERR_ARGUMENT and RECTO_ERR_NO_MEMORY, and the objects involved stay
 * usable. A function that only looks something up returns 0 or NULL for a NULL object or for an
 * index that is out of range. Indices count from 0.
 *
 * Threads. Any number of threads may use an object through `const` pointers at once. Other uses
 * need it to themselves, except where it says otherwise. An engine does not survive fork(),
 * and no call survives pthread_cancel().
 *
 * Text is UTF-8 and ends with a NUL. Paths are the system's bytes.
 *
 * Growth. Functions and constants keep their meaning in every later release, and the two structs
 * never change. An enumeration may gain values, so be ready for one that you do not know. */
#ifndef RECTO_RECTO_H
#define RECTO_RECTO_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define RECTO_API __attribute__((visibility("default")))
#else
#define RECTO_API
#endif

/* Without this, C++ would not let an enumeration hold a value from a later release. */
#ifdef __cplusplus
#define RECTO_ANY_INT : int
extern "C" {
#else
#define RECTO_ANY_INT
#endif

/* ---- Version ---- */

/** The release that this header came with. */
#define RECTO_VERSION_MAJOR 0
#define RECTO_VERSION_MINOR 2
#define RECTO_VERSION_PATCH 0

/** The release of the library that is running, as in "0.1.0". */
RECTO_API const char* recto_version(void);

/** The instruction sets that this CPU and this build have kernels for, lowest first, from
 *  "scalar". All give the same results. */
RECTO_API size_t recto_isa_count(void);
RECTO_API const char* recto_isa_name(size_t index);

/** The one that a new engine uses: the highest, unless the variable RECTO_ISA names a lower one.
 *  NULL if the variable names none. */
RECTO_API const char* recto_isa_in_use(void);

/* ---- Errors ---- */

typedef enum recto_status RECTO_ANY_INT {
  RECTO_OK = 0,
  RECTO_ERR_ARGUMENT = 1,    /**< A NULL, a value out of range, or a call out of turn. */
  RECTO_ERR_NO_MEMORY = 2,   /**< Nothing has leaked. */
  RECTO_ERR_IO = 3,          /**< A file is missing, empty or cannot be read. */
  RECTO_ERR_BAD_IMAGE = 4,   /**< Not an image, or a damaged one. */
  RECTO_ERR_BAD_MODEL = 5,   /**< Not a model, or a damaged one. */
  RECTO_ERR_NO_MODEL = 6,    /**< The language is not installed. */
  RECTO_ERR_UNSUPPORTED = 7, /**< A sound file that uses something which Recto lacks. */
  RECTO_ERR_LIMIT = 8,       /**< Larger than a recto_limit allows. */
  RECTO_ERR_CANCELLED = 9,
  RECTO_ERR_TIMED_OUT = 10,
  RECTO_ERR_INTERNAL = 11, /**< A fault in Recto. Please report it. */
  RECTO_ERR_DEVICE = 12,   /**< A device that was asked for by name is missing, or has failed. */
  RECTO_ERR_PASSWORD = 13  /**< A PDF needs a password, or another one. @since 0.2 */
} recto_status;

typedef struct recto_error recto_error;

RECTO_API recto_status recto_error_status(const recto_error* error);

/** One line that names the thing, the cause and the remedy, with no line feed. A path in it keeps
 *  its bytes, so it need not be UTF-8. The wording may change between releases. */
RECTO_API const char* recto_error_message(const recto_error* error);

/** The file that the error is about, or else its language or device. NULL if there is none.
 *  @since 0.2 */
RECTO_API const char* recto_error_file(const recto_error* error);

/** The page in a file of several, and the line in a text file. Each counts from 1; 0 is none.
 *  @since 0.2 */
RECTO_API int recto_error_page(const recto_error* error);
RECTO_API int recto_error_line(const recto_error* error);

RECTO_API void recto_error_free(recto_error* error);

/** A few words on any status, for the functions that give no recto_error. Never NULL. */
RECTO_API const char* recto_status_message(recto_status status);

/* ---- Geometry ----
 *
 * Pixels of the image as it is stored, before any orientation tag. The origin is the top left
 * corner, and y grows downwards. */

typedef struct recto_point {
  int32_t x, y;
} recto_point;

/** Right and bottom are exclusive. */
typedef struct recto_box {
  int32_t left, top, right, bottom;
} recto_box;

/* ---- Engines ----
 *
 * An engine holds models and threads. It takes a few milliseconds to make, never changes, and may
 * be shared by any number of threads. */

typedef struct recto_engine_options recto_engine_options;

/** Options with every setting at its default. NULL if memory has run out. */
RECTO_API recto_engine_options* recto_engine_options_new(void);
RECTO_API void recto_engine_options_free(recto_engine_options* options);

/** Languages joined by '+', the main one first: "deu+eng", "de", "script/Greek". The built-in model
 *  reads those that it knows, unless the user's folders have a model of that name, or it is written
 *  like "tesseract/eng". A name that ends in ".traineddata" is a path, so check names that come
 * from strangers. The default is "auto", which finds the languages of each page. */
RECTO_API recto_status recto_engine_options_set_languages(recto_engine_options* options,
                                                          const char* languages);

/** A folder to search for models before TESSDATA_PREFIX, the user's folder and the system's. */
RECTO_API recto_status recto_engine_options_set_model_folder(recto_engine_options* options,
                                                             const char* folder);

/** How many threads work on a call, the calling one included, so 1 starts none. The default, 0,
 *  is the number of CPUs that the process may use. OMP_THREAD_LIMIT caps either. The number never
 *  changes a result. */
RECTO_API recto_status recto_engine_options_set_threads(recto_engine_options* options, int threads);

/** Where the work is done, which never changes a result.
 *  - "cpu".
 *  - "auto": the CPU, and a device for each stage that it does correctly and faster, once there
 *    has been enough work to repay starting it. If the device fails, the CPU carries on.
 *  - "opencl:N": that device of recto_list_devices(), for all that it can do. "opencl" is the first
 *    GPU, or else the first device. Making an engine, or a read, may then end in RECTO_ERR_DEVICE.
 *
 *  The default is the variable RECTO_DEVICE, or else "auto". A library that was built without
 *  OpenCL takes the same names, and has no device but the CPU.
 *  @retval RECTO_ERR_ARGUMENT  `device` has none of these forms. */
RECTO_API recto_status recto_engine_options_set_device(recto_engine_options* options,
                                                       const char* device);

typedef enum recto_character_list RECTO_ANY_INT {
  RECTO_WHITELIST = 0,  /**< If not empty, only these are read. Spaces between words remain. */
  RECTO_BLACKLIST = 1,  /**< These are never read. */
  RECTO_UNBLACKLIST = 2 /**< These are read in spite of the other two lists. */
} recto_character_list;

/** Restricts the characters. A barred one gives way to the best reading that is allowed. */
RECTO_API recto_status recto_engine_options_set_characters(recto_engine_options* options,
                                                           recto_character_list list,
                                                           const char* characters);

/** Both kinds make a reading more likely, and force nothing. See also recto_engine_warning(). */
typedef enum recto_hint_kind RECTO_ANY_INT {
  RECTO_USER_WORD = 0,
  /** Literal characters, and \c a letter, \d a digit, \n either, \a a small letter, \A a capital,
   *  \p punctuation, \\ a backslash; \* repeats what stands before it. */
  RECTO_USER_PATTERN = 1
} recto_hint_kind;

RECTO_API recto_status recto_engine_options_add_hint(recto_engine_options* options,
                                                     recto_hint_kind kind, const char* text);

/** Adds each line of a text file, which is read as by recto_text_lines().
 *  @retval RECTO_ERR_IO */
RECTO_API recto_status recto_engine_options_load_hints(recto_engine_options* options,
                                                       recto_hint_kind kind, const char* path,
                                                       recto_error** error);

typedef enum recto_dictionary RECTO_ANY_INT {
  RECTO_DICTIONARY_WORDS = 0,
  RECTO_DICTIONARY_NUMBERS = 1,
  RECTO_DICTIONARY_PUNCTUATION = 2
} recto_dictionary;

/** Turns one of the models' own dictionaries off (0) or on, which is the default. */
RECTO_API recto_status recto_engine_options_use_dictionary(recto_engine_options* options,
                                                           recto_dictionary dictionary, int use);

typedef enum recto_limit RECTO_ANY_INT {
  RECTO_LIMIT_PAGE_PIXELS = 0,  /**< 300 million by default. */
  RECTO_LIMIT_MODEL_BYTES = 1,  /**< 512 MiB. */
  RECTO_LIMIT_LINE_COLUMNS = 2, /**< One million, after scaling to the model's height. */
  /** Bytes for one page, as estimated from its header and then from its ink: 4 GiB. Each thread may
   *  be at work on a page. */
  RECTO_LIMIT_PAGE_MEMORY = 3,
  RECTO_LIMIT_PAGES = 4 /**< 100,000. No page of a longer file is read. */
} recto_limit;

/** Input past a limit is refused before memory is spent on it, with RECTO_ERR_LIMIT and a message
 *  that names the constant. `value` must be positive. */
RECTO_API recto_status recto_engine_options_set_limit(recto_engine_options* options,
                                                      recto_limit limit, int64_t value);

/** If raising a limit would help, stores it and the value that the input needs, and returns 1.
 *  Otherwise returns 0. `limit` and `need` may be NULL.
 *  @since 0.2 */
RECTO_API int recto_error_limit(const recto_error* error, recto_limit* limit, int64_t* need);

/** The error's message, with your users' name for its limit, such as "--max-pages", in place of the
 *  constant. Works like snprintf(): stores at most `size` bytes, and returns the whole length.
 *  @since 0.2 */
RECTO_API size_t recto_error_describe(const recto_error* error, const char* limit_name,
                                      char* message, size_t size);

typedef struct recto_engine recto_engine;

/** Loads the models. `options` may be NULL for the defaults.
 *  @retval RECTO_ERR_NO_MODEL  The message lists those installed and names the package to install.
 *  @retval RECTO_ERR_BAD_MODEL, RECTO_ERR_UNSUPPORTED, RECTO_ERR_IO, RECTO_ERR_LIMIT */
RECTO_API recto_status recto_engine_new(const recto_engine_options* options, recto_engine** engine,
                                        recto_error** error);
RECTO_API void recto_engine_free(recto_engine* engine);

/** The languages that were loaded: those asked for, then any that their models bring along. By
 *  default there is one, "auto". */
RECTO_API size_t recto_engine_language_count(const recto_engine* engine);
RECTO_API const char* recto_engine_language(const recto_engine* engine, size_t index);

RECTO_API int recto_engine_threads(const recto_engine* engine);
RECTO_API int64_t recto_engine_limit(const recto_engine* engine, recto_limit limit);

/** One line for each user word or pattern that is skipped because none of the models can spell it,
 *  with its file and line if it came from a file. After ten of a list, one line counts the rest.
 *  The text lives as long as the engine, and is NULL for an index past the end.
 *  @since 0.2 */
RECTO_API size_t recto_engine_warning_count(const recto_engine* engine);
RECTO_API const char* recto_engine_warning(const recto_engine* engine, size_t index);

/** One line on why "auto" has given up a device, or NULL while it has not. Results are sound. */
RECTO_API const char* recto_engine_device_warning(const recto_engine* engine);

/** A list of strings. */
typedef struct recto_names recto_names;

RECTO_API size_t recto_names_count(const recto_names* names);
RECTO_API const char* recto_names_at(const recto_names* names, size_t index);
RECTO_API void recto_names_free(recto_names* names);

/** The lines of a text file's bytes, as Recto reads every list: UTF-8, or UTF-16 with its byte
 *  order mark, with any line ends. `name` is for the error.
 *  @retval RECTO_ERR_IO  It has another encoding, or a NUL.
 *  @since 0.2 */
RECTO_API recto_status recto_text_lines(const void* bytes, size_t size, const char* name,
                                        recto_names** lines, recto_error** error);

/** The languages that an engine with these options, or with NULL, could find, sorted. */
RECTO_API recto_status recto_installed_languages(const recto_engine_options* options,
                                                 recto_names** languages, recto_error** error);

/** Of those, one for each script that they cover, the most used script first. An engine with all of
 *  them can survey a page whose script is unknown.
 *  @since 0.2 */
RECTO_API recto_status recto_survey_languages(const recto_engine_options* options,
                                              recto_names** languages, recto_error** error);

/** The folders that it would search, in order. They need not exist. */
RECTO_API recto_status recto_model_folders(const recto_engine_options* options,
                                           recto_names** folders, recto_error** error);

/* ---- Devices ---- */

typedef struct recto_devices recto_devices;

/** The CPU, and then each device of each OpenCL platform. This loads their drivers. */
RECTO_API recto_status recto_list_devices(recto_devices** devices, recto_error** error);
RECTO_API void recto_devices_free(recto_devices* devices);

typedef enum recto_device_field RECTO_ANY_INT {
  RECTO_DEVICE_ID = 0,   /**< For recto_engine_options_set_device(): "cpu", "opencl:0". */
  RECTO_DEVICE_KIND = 1, /**< "CPU", "GPU" or "accelerator". */
  RECTO_DEVICE_NAME = 2,
  RECTO_DEVICE_PLATFORM = 3,
  RECTO_DEVICE_DRIVER = 4 /**< Its version. */
} recto_device_field;

RECTO_API size_t recto_devices_count(const recto_devices* devices);
RECTO_API const char* recto_devices_text(const recto_devices* devices, size_t index,
                                         recto_device_field field);

/** A table with a row for each stage on each device other than the CPU. */
typedef struct recto_profile recto_profile;

/** Checks each device against the CPU, times both, and stores the result in the user's cache for
 *  "auto". It takes seconds. The main language and the threads are those of `options`, which may
 *  be NULL. Fails as recto_engine_new() does; a device that fails only gets a row that says so. */
RECTO_API recto_status recto_profile_new(const recto_engine_options* options,
                                         recto_profile** profile, recto_error** error);
RECTO_API void recto_profile_free(recto_profile* profile);

/** The file that it was stored in, or NULL if it was not. */
RECTO_API const char* recto_profile_path(const recto_profile* profile);

/** A row's device is a RECTO_DEVICE_ID. The stages may change between releases. */
RECTO_API size_t recto_profile_count(const recto_profile* profile);
RECTO_API const char* recto_profile_device(const recto_profile* profile, size_t index);
RECTO_API const char* recto_profile_stage(const recto_profile* profile, size_t index);

typedef enum recto_verdict RECTO_ANY_INT {
  RECTO_VERDICT_FASTER = 1, /**< Correct, and faster than all the threads together. */
  RECTO_VERDICT_SLOWER = 2, /**< Correct. */
  RECTO_VERDICT_WRONG = 3,  /**< Not the CPU's result. */
  RECTO_VERDICT_FAILED = 4  /**< The device's only row. It has a problem, and no times. */
} recto_verdict;

RECTO_API recto_verdict recto_profile_verdict(const recto_profile* profile, size_t index);

/** One line like an error's message, or NULL. */
RECTO_API const char* recto_profile_problem(const recto_profile* profile, size_t index);

typedef enum recto_profile_time RECTO_ANY_INT {
  RECTO_TIME_ON_CPU = 0,    /**< The stage on a sample, with one thread. */
  RECTO_TIME_ON_DEVICE = 1, /**< The same, with its transfers. */
  RECTO_TIME_TO_START = 2   /**< Making the device ready, once for each engine. */
} recto_profile_time;

RECTO_API double recto_profile_seconds(const recto_profile* profile, size_t index,
                                       recto_profile_time time);

/* ---- Images ----
 *
 * An image has one page or, from a TIFF or a PNM, many. It never changes. A page is decoded only
 * while it is being read, so damage in it shows then. The format is told from the content: PNG,
 * JPEG, TIFF, BMP, PNM, GIF, WebP or JPEG 2000. */

typedef struct recto_image recto_image;

/** An image file or, since 0.2, a PDF. A long file stays open and is read as its pages are needed.
 *  Reading a page of a PDF that is more than a scan runs Poppler's pdftoppm and pdftotext, from the
 *  PATH, as child processes.
 *  @retval RECTO_ERR_IO, RECTO_ERR_BAD_IMAGE, RECTO_ERR_UNSUPPORTED, RECTO_ERR_LIMIT,
 *          RECTO_ERR_PASSWORD */
RECTO_API recto_status recto_image_open(const char* path, recto_image** image, recto_error** error);

/** The same from the bytes of a file. `name` stands for it in messages and outputs, and may be
 *  NULL. */
RECTO_API recto_status recto_image_from_memory(const void* bytes, size_t size, const char* name,
                                               recto_image** image, recto_error** error);

/** The same two for a PDF that may be encrypted. `password` is its user's or its owner's, in UTF-8.
 *  A file that needs none ignores it.
 *  @since 0.2 */
RECTO_API recto_status recto_image_open_with_password(const char* path, const char* password,
                                                      recto_image** image, recto_error** error);
RECTO_API recto_status recto_image_from_memory_with_password(const void* bytes, size_t size,
                                                             const char* name, const char* password,
                                                             recto_image** image,
                                                             recto_error** error);

/** Channels are bytes, in the order of the name. Alpha is not premultiplied, and 255 is opaque. */
typedef enum recto_pixel_format RECTO_ANY_INT {
  RECTO_PIXELS_GREY = 0, /**< 0 is black. */
  RECTO_PIXELS_RGB = 1,
  RECTO_PIXELS_BGR = 2,
  RECTO_PIXELS_RGBA = 3,
  RECTO_PIXELS_BGRA = 4,
  RECTO_PIXELS_BITS_0_BLACK = 5, /**< Eight pixels a byte, the leftmost in the highest bit. */
  RECTO_PIXELS_BITS_1_BLACK = 6
} recto_pixel_format;

/** @param stride  Bytes from a row to the one below it; negative if they are stored bottom up.
 *  @param resolution  Pixels per inch, or 0 if not known. It sizes a PDF's pages; reading does not
 *                     depend on it. */
RECTO_API recto_status recto_image_from_pixels(const void* top_row, int32_t width, int32_t height,
                                               ptrdiff_t stride, recto_pixel_format format,
                                               int32_t resolution, recto_image** image,
                                               recto_error** error);

/** The same pages under another name, resolution and orientation, whatever the file says: for an
 *  image taken out of a document that placed it. No pixels are copied. Of a PDF, only the name
 *  changes.
 *  @param resolution  Pixels per inch along the stored axes, or 0 and 0 if not known.
 *  @param orientation  As in EXIF, from 1 to 8. */
RECTO_API recto_status recto_image_relabel(const recto_image* original, const char* name,
                                           const recto_point* resolution, int orientation,
                                           recto_image** image, recto_error** error);

RECTO_API void recto_image_free(recto_image* image);

/** At least 1. Where a TIFF breaks off, the break counts as a last page, which fails to be read. */
RECTO_API size_t recto_image_page_count(const recto_image* image);

/* ---- Reading ---- */

/** A switch that stops the reads which were given it. They end with RECTO_ERR_CANCELLED. */
typedef struct recto_cancel recto_cancel;

/** NULL if memory has run out. */
RECTO_API recto_cancel* recto_cancel_new(void);

/** May be called from any thread or signal handler, at any time. It cannot be undone. */
RECTO_API void recto_cancel_request(recto_cancel* cancel);
RECTO_API void recto_cancel_free(recto_cancel* cancel);

typedef struct recto_read_options recto_read_options;

/** Options with every setting at its default. NULL if memory has run out. */
RECTO_API recto_read_options* recto_read_options_new(void);
RECTO_API void recto_read_options_free(recto_read_options* options);

/** What you know about the page. */
typedef enum recto_layout RECTO_ANY_INT {
  RECTO_LAYOUT_AUTO = 0,           /**< Nothing: the default. */
  RECTO_LAYOUT_COLUMN = 1,         /**< One column, with type of any size. */
  RECTO_LAYOUT_BLOCK = 2,          /**< One block of lines. */
  RECTO_LAYOUT_VERTICAL_BLOCK = 3, /**< One block of lines that run from top to bottom. */
  RECTO_LAYOUT_LINE = 4,           /**< One line, word or character. */
  RECTO_LAYOUT_WORD = 5,           /**< The same as RECTO_LAYOUT_LINE. */
  RECTO_LAYOUT_SPARSE = 6,         /**< Scattered text, in no particular order. */
  RECTO_LAYOUT_RAW_LINE = 7        /**< One line, cut out for the network: it is only scaled. */
} recto_layout;

RECTO_API recto_status recto_read_options_set_layout(recto_read_options* options,
                                                     recto_layout layout);

typedef enum recto_effort RECTO_ANY_INT {
  RECTO_EFFORT_NORMAL = 0, /**< Reads the most doubtful words again: the default. */
  RECTO_EFFORT_FAST = 1,   /**< Reads each line once. */
  RECTO_EFFORT_BEST = 2    /**< Combines several readings. */
} recto_effort;

RECTO_API recto_status recto_read_options_set_effort(recto_read_options* options,
                                                     recto_effort effort);

/** Whether to read all of a PDF from its pixels. By default, the text that a page has and shows is
 *  taken as it is, and only the rest is read.
 *  @since 0.2 */
RECTO_API recto_status recto_read_options_set_force_ocr(recto_read_options* options, int on);

/** Reads only this part, or with NULL the whole page. Results keep the page's coordinates. */
RECTO_API recto_status recto_read_options_set_region(recto_read_options* options,
                                                     const recto_box* region);

/** Adds a part to be read after the others, such as the next field of a form. Each is read on its
 *  own, and the page's orientation is that of the first. */
RECTO_API recto_status recto_read_options_add_region(recto_read_options* options,
                                                     const recto_box* region);

/** A page that takes longer, from the start of its decoding, ends with RECTO_ERR_TIMED_OUT. The
 *  default, 0, is no limit. */
RECTO_API recto_status recto_read_options_set_timeout(recto_read_options* options,
                                                      int64_t milliseconds);

/** NULL, the default, is none. */
RECTO_API recto_status recto_read_options_set_cancel(recto_read_options* options,
                                                     const recto_cancel* cancel);

/** Hears how far a page has got: percentages that rise from 0 to 100, unless the page fails.
 *  `page` counts the pages of a job as they were added, and is 0 for recto_read(). It is called on
 *  any thread that works for the engine, one at a time for each page. It should return quickly. It
 *  may call recto_cancel_request(), but must not use the engine or the job. */
typedef void recto_progress(void* context, size_t page, int percent);

/** NULL, the default, is none. `context` is passed on, and must outlast the reads and jobs. */
RECTO_API recto_status recto_read_options_set_progress(recto_read_options* options,
                                                       recto_progress* progress, void* context);

typedef struct recto_page recto_page;

/** Reads page `index` of an image. `options` may be NULL for the defaults.
 *  @retval RECTO_OK  Also for a blank page, which has no words. And for a damaged page of which
 *                    a part could be read, which has RECTO_WARNING_DAMAGED_IMAGE.
 *  @retval RECTO_ERR_BAD_IMAGE, RECTO_ERR_UNSUPPORTED  The image's other pages may be sound.
 *  @retval RECTO_ERR_LIMIT, RECTO_ERR_CANCELLED, RECTO_ERR_TIMED_OUT */
RECTO_API recto_status recto_read(const recto_engine* engine, const recto_image* image,
                                  size_t index, const recto_read_options* options,
                                  recto_page** page, recto_error** error);

/* ---- Jobs ----
 *
 * A job reads many pages faster than recto_read() can: they overlap on the engine's threads, and
 * small ones share the network's batches. The results are the same, and come in the order that the
 * pages were added. Add while there is room, take one, and repeat. Threads may share a job. */

typedef struct recto_job recto_job;

/** `options` apply to every page, and may be NULL. */
RECTO_API recto_status recto_job_new(const recto_engine* engine, const recto_read_options* options,
                                     recto_job** job, recto_error** error);

/** Abandons the pages that were not taken, and returns once no thread works on them. */
RECTO_API void recto_job_free(recto_job* job);

/** How many more pages may be added before one is taken. */
RECTO_API size_t recto_job_room(const recto_job* job);

/** How many were added and not yet taken. */
RECTO_API size_t recto_job_pending(const recto_job* job);

/** Queues page `index` of an image and returns at once.
 *  @retval RECTO_ERR_ARGUMENT  There is no such page, or no room. */
RECTO_API recto_status recto_job_add(recto_job* job, const recto_image* image, size_t index,
                                     recto_error** error);

/** Takes the oldest pending page, working on the job until that one is ready. A failure is that
 *  page's alone, as from recto_read(): it is taken all the same, and the job goes on.
 *  @retval RECTO_ERR_ARGUMENT  None is pending. */
RECTO_API recto_status recto_job_take(recto_job* job, recto_page** page, recto_error** error);

/* ---- Results ----
 *
 * A page never changes. It is a tree of nodes in reading order, which belong to it. */

RECTO_API void recto_page_free(recto_page* page);

typedef struct recto_node recto_node;

/** The node for the whole page. Its box is the image's. */
RECTO_API const recto_node* recto_page_root(const recto_page* page);

/** Pixels per inch along each axis; 0 if the file does not say. */
RECTO_API void recto_page_resolution(const recto_page* page, recto_point* resolution);

/** To set the stored image upright: mirror it left to right if it is mirrored, turn it clockwise
 *  by the rotation (0, 90, 180 or 270 degrees), then anticlockwise by the skew, in degrees. */
RECTO_API int recto_page_is_mirrored(const recto_page* page);
RECTO_API int recto_page_rotation(const recto_page* page);
RECTO_API double recto_page_skew(const recto_page* page);

/** The language of most of the page's text, such as "fra". NULL if it has no text. @since 0.2 */
RECTO_API const char* recto_page_language(const recto_page* page);

/** All of that as one map: x' = m[0] x + m[1] y + m[2], and y' = m[3] x + m[4] y + m[5]. */
RECTO_API void recto_page_upright_transform(const recto_page* page, double m[6]);

typedef enum recto_warning_kind RECTO_ANY_INT {
  RECTO_WARNING_UNREAD_TEXT = 1,    /**< Something that looks like text could not be read. */
  RECTO_WARNING_LOW_CONFIDENCE = 2, /**< The language may be the wrong one. */
  RECTO_WARNING_DAMAGED_IMAGE = 3   /**< Only a part of the page could be decoded. */
} recto_warning_kind;

/** Reasons why text may be missing or wrong. A message gives the cause and the remedy. */
RECTO_API size_t recto_page_warning_count(const recto_page* page);
RECTO_API recto_warning_kind recto_page_warning_kind(const recto_page* page, size_t index);
RECTO_API const char* recto_page_warning_message(const recto_page* page, size_t index);
RECTO_API void recto_page_warning_box(const recto_page* page, size_t index, recto_box* box);

/** Lines that were found, but judged not to be text or not to be readable. They are in no node.
 *  Each has what was read in it, which may be empty, the confidence of that, and corners as in
 *  recto_node_quad(). The text lives as long as the page, and is NULL for an index past the end.
 *  @since 0.2 */
RECTO_API size_t recto_page_rejected_count(const recto_page* page);
RECTO_API const char* recto_page_rejected_text(const recto_page* page, size_t index);
RECTO_API double recto_page_rejected_confidence(const recto_page* page, size_t index);
RECTO_API void recto_page_rejected_quad(const recto_page* page, size_t index,
                                        recto_point corners[4]);

/** The time that each stage took, summed over threads. The stages may change between releases. */
RECTO_API size_t recto_page_stage_count(const recto_page* page);
RECTO_API const char* recto_page_stage_name(const recto_page* page, size_t index);
RECTO_API double recto_page_stage_seconds(const recto_page* page, size_t index);

/** Each of the first six levels contains the next. Cells are a second view of a table's words. */
typedef enum recto_level RECTO_ANY_INT {
  RECTO_LEVEL_PAGE = 0,
  RECTO_LEVEL_BLOCK = 1,
  RECTO_LEVEL_PARAGRAPH = 2,
  RECTO_LEVEL_LINE = 3,
  RECTO_LEVEL_WORD = 4,
  RECTO_LEVEL_CHARACTER = 5, /**< What the model prints as one; may be several code points. */
  RECTO_LEVEL_CELL = 6       /**< In a page or a block, row by row; only those that hold text. */
} recto_level;

RECTO_API recto_level recto_node_level(const recto_node* node);

/** The nodes of a level that lie inside `node`, however deep: the lines of a paragraph, all the
 *  words of a page, the words of a cell. */
RECTO_API size_t recto_node_count(const recto_node* node, recto_level level);
RECTO_API const recto_node* recto_node_at(const recto_node* node, recto_level level, size_t index);

/** The node of a level that `node` lies inside, such as a word's block or cell, or NULL. */
RECTO_API const recto_node* recto_node_ancestor(const recto_node* node, recto_level level);

/** In logical order. From a paragraph up, each line ends in a line feed and an empty line stands
 *  between paragraphs. A cell's text is one line. */
RECTO_API const char* recto_node_text(const recto_node* node);

/** From 0 to 100, where a clean word has about 95. Above a word it is the mean of the words, or 0
 *  if there are none. */
RECTO_API double recto_node_confidence(const recto_node* node);

/** It lies inside the box of the level above. */
RECTO_API void recto_node_box(const recto_node* node, recto_box* box);

/** Top left, top right, bottom right and bottom left. For a line or a word they follow the text's
 *  slope and are named as its reader sees them; for the others they are the corners of the box. */
RECTO_API void recto_node_quad(const recto_node* node, recto_point corners[4]);

typedef enum recto_block_kind RECTO_ANY_INT {
  RECTO_BLOCK_NONE = 0, /**< The node is not in a block. */
  RECTO_BLOCK_TEXT = 1,
  RECTO_BLOCK_TABLE = 2,   /**< Has cells, and lines that run across its columns. */
  RECTO_BLOCK_PICTURE = 3, /**< Has no text. */
  RECTO_BLOCK_RULE = 4     /**< Likewise. */
} recto_block_kind;

/** Of the block that the node is, or lies in. */
RECTO_API recto_block_kind recto_node_block_kind(const recto_node* node);

/** Columns and rows in place of pixels: those that a cell covers, or all those of a table. Other
 *  nodes have an empty box. */
RECTO_API void recto_node_grid(const recto_node* node, recto_box* grid);

/** How many of the first rows of the table that the node is, or lies in, are its header.
 *  @since 0.2 */
RECTO_API int32_t recto_node_header_rows(const recto_node* node);

/** Whether the first table of `page` is the rest of the last table of `before`, the page before it.
 *  @param[out] repeated_rows  How many of its first rows repeat the header. May be NULL.
 *  @param[out] columns  Room for one number for each of its columns, which is set to that column's
 *                       index in the earlier table: a page may lack a column. May be NULL.
 *  @since 0.2 */
RECTO_API int recto_page_continues_table(const recto_page* page, const recto_page* before,
                                         int32_t* repeated_rows, int32_t* columns);

typedef enum recto_direction RECTO_ANY_INT {
  RECTO_LEFT_TO_RIGHT = 0,
  RECTO_RIGHT_TO_LEFT = 1,
  RECTO_TOP_TO_BOTTOM = 2
} recto_direction;

/** Of the word that the node is or lies in, or else of its paragraph. */
RECTO_API recto_direction recto_node_direction(const recto_node* node);

/** The baseline of the line that the node is or lies in, from the quad's left end to its right. */
RECTO_API void recto_node_baseline(const recto_node* node, recto_point ends[2]);

/** Of the same line, in pixels from its baseline: up to the short letters, up to the tall ones,
 *  and down to those that hang. */
RECTO_API int32_t recto_node_x_height(const recto_node* node);
RECTO_API int32_t recto_node_ascent(const recto_node* node);
RECTO_API int32_t recto_node_descent(const recto_node* node);

/** The name of the model that read the word which the node is or lies in, or NULL. */
RECTO_API const char* recto_node_language(const recto_node* node);

/** Whether a space stands before a word: not at a line's start, nor inside Chinese or Thai. */
RECTO_API int recto_node_space_before(const recto_node* node);

/** Whether the word which the node is or lies in was taken from a PDF's own text, and not read.
 *  @since 0.2 */
RECTO_API int recto_node_from_pdf(const recto_node* node);

/** @since 0.2 */
typedef enum recto_role RECTO_ANY_INT {
  RECTO_ROLE_NONE = 0, /**< The node is not in a paragraph, or is in a table. */
  RECTO_ROLE_PARAGRAPH = 1,
  RECTO_ROLE_TITLE = 2,
  RECTO_ROLE_HEADING = 3,
  RECTO_ROLE_LIST_ITEM = 4,
  RECTO_ROLE_CODE = 5,
  RECTO_ROLE_CAPTION = 6,
  RECTO_ROLE_FOOTNOTE = 7,
  RECTO_ROLE_PAGE_HEADER = 8,
  RECTO_ROLE_PAGE_FOOTER = 9,
  RECTO_ROLE_PAGE_NUMBER = 10
} recto_role;

/** These five tell of the paragraph that the node is or lies in, judged by its own page. A writer
 *  also compares each page with those before it, and so joins paragraphs across pages.
 *  @since 0.2 */
RECTO_API recto_role recto_node_role(const recto_node* node);

/** The level of a heading or a list item, from 1. Otherwise 0. @since 0.2 */
RECTO_API int32_t recto_node_depth(const recto_node* node);

/** The bullet or number of a list item or a footnote, as it was read, or else "". @since 0.2 */
RECTO_API const char* recto_node_marker(const recto_node* node);

/** Whether it is the rest of the last paragraph with its role, as at the top of a column.
 *  @since 0.2 */
RECTO_API int recto_node_is_continued(const recto_node* node);

/** Its text without the marker, with lines joined and broken words made whole. Lines that were
 *  ended on purpose are parted by line feeds, and code has its indents. NULL if the role is
 *  RECTO_ROLE_NONE. It lasts as long as the page. @since 0.2 */
RECTO_API const char* recto_node_flowed_text(const recto_node* node);

/** @since 0.2 */
typedef enum recto_style RECTO_ANY_INT {
  RECTO_STYLE_BOLD = 1,
  RECTO_STYLE_ITALIC = 2,
  RECTO_STYLE_FIXED_WIDTH = 4
} recto_style;

/** The sum of the styles of the word which the node is or lies in. @since 0.2 */
RECTO_API uint32_t recto_node_style(const recto_node* node);

/* ---- Surveys ----
 *
 * A survey tells how a page lies, in less time than reading it takes. */

typedef struct recto_survey recto_survey;

typedef enum recto_survey_depth RECTO_ANY_INT {
  RECTO_SURVEY_SKEW = 0, /**< Finds the lines and their skew, and reads nothing. */
  RECTO_SURVEY_ORIENTATION =
      1 /**< Also tries a few lines each way up, in the engine's languages. */
} recto_survey_depth;

/** Fails as recto_read() does. Of `options`, which may be NULL, the timeout and the switch apply.
 */
RECTO_API recto_status recto_survey_page(const recto_engine* engine, const recto_image* image,
                                         size_t index, recto_survey_depth depth,
                                         const recto_read_options* options, recto_survey** survey,
                                         recto_error** error);
RECTO_API void recto_survey_free(recto_survey* survey);

/** The lines that are shaped like text. */
RECTO_API size_t recto_survey_line_count(const recto_survey* survey);

/** As recto_page_skew() and recto_page_rotation(). */
RECTO_API double recto_survey_skew(const recto_survey* survey);
RECTO_API int recto_survey_rotation(const recto_survey* survey);

/** The language that read best and its script, such as "Latin" or "Han". NULL if none read. */
RECTO_API const char* recto_survey_language(const recto_survey* survey);
RECTO_API const char* recto_survey_script(const recto_survey* survey);

/** On the scale of Tesseract's orientation report: 0 is a guess, and 12 is enough to act on. */
RECTO_API double recto_survey_rotation_confidence(const recto_survey* survey);
RECTO_API double recto_survey_script_confidence(const recto_survey* survey);

/* ---- Writers ----
 *
 * A writer turns pages into one document. It does no I/O: take its bytes after each page, or all
 * at the end, and put them where you like. */

/** The formats that there are. An extension has its dot; where formats share one, it means the
 *  first of them. Indices may change between releases, and names do not. */
RECTO_API size_t recto_format_count(void);
RECTO_API const char* recto_format_name(size_t index);
RECTO_API const char* recto_format_extension(size_t index);
RECTO_API const char* recto_format_description(size_t index);

/** Whether a document of this format holds one page, as PAGE XML does. Make a writer for each.
 *  @since 0.2 */
RECTO_API int recto_format_is_single_page(size_t index);

/** A format ignores the options that do not concern it. */
typedef struct recto_writer_options recto_writer_options;

/** Options with every setting at its default. NULL if memory has run out. */
RECTO_API recto_writer_options* recto_writer_options_new(void);
RECTO_API void recto_writer_options_free(recto_writer_options* options);

RECTO_API recto_status recto_writer_options_set_title(recto_writer_options* options,
                                                      const char* title);

/** A line of up to 200 printable ASCII characters, by which a program can know its own files. PDF,
 *  PNG and TIFF keep it where it is not shown; in a PDF, within the first 4096 bytes.
 *  @since 0.2 */
RECTO_API recto_status recto_writer_options_set_comment(recto_writer_options* options,
                                                        const char* comment);

/** What stands between pages of text: a form feed by default. */
RECTO_API recto_status recto_writer_options_set_page_separator(recto_writer_options* options,
                                                               const char* separator);

/** Pixels per inch, in place of what the pages say. The default, 0, believes them. */
RECTO_API recto_status recto_writer_options_set_resolution(recto_writer_options* options,
                                                           int32_t resolution);

/** All are off by default. */
typedef enum recto_writer_flag RECTO_ANY_INT {
  RECTO_WRITE_CHARACTER_BOXES = 0, /**< hOCR, PAGE: each character with its box. */
  RECTO_WRITE_FONT_SIZES = 1,      /**< hOCR: the size of each word's type. */
  RECTO_WRITE_STORED_FRAME = 2,    /**< PDF: pages as they are stored, not turned upright. */
  /** PDF: conform to PDF/A-2b. A PDF input must be PDF/A already. @since 0.2 */
  RECTO_WRITE_PDFA = 3,
  /** PDF: each image is cropped to its paper, flattened and evenly lit. The pages of a PDF input
   *  stay as they are, with a warning. @since 0.2 */
  RECTO_WRITE_STRAIGHTEN = 4
} recto_writer_flag;

RECTO_API recto_status recto_writer_options_set_flag(recto_writer_options* options,
                                                     recto_writer_flag flag, int on);

/** The smallest parts that JSON lists: RECTO_LEVEL_LINE, RECTO_LEVEL_WORD or, by default,
 *  RECTO_LEVEL_CHARACTER.
 *  @since 0.2 */
RECTO_API recto_status recto_writer_options_set_detail(recto_writer_options* options,
                                                       recto_level level);

/** Receives a picture as a PNG file, which lasts for the call. Returns 0 to go on. */
typedef int recto_picture_output(void* context, const recto_node* block, const void* png,
                                 size_t size);

/** Cuts each block of RECTO_BLOCK_PICTURE out of `image`, which the page was read from, and turns
 *  it the right way up. If there is any, the page is decoded again.
 *  @retval RECTO_ERR_IO  `output` did not return 0.
 *  @since 0.2 */
RECTO_API recto_status recto_page_pictures(const recto_page* page, const recto_image* image,
                                           recto_picture_output* output, void* context,
                                           recto_error** error);

typedef struct recto_writer recto_writer;

/** Starts a document. `format` is a name such as "txt" or "tsv", and `options` may be NULL.
 *  @retval RECTO_ERR_ARGUMENT  There is no such format; the message lists those there are. */
RECTO_API recto_status recto_writer_new(const char* format, const recto_writer_options* options,
                                        recto_writer** writer, recto_error** error);
RECTO_API void recto_writer_free(recto_writer* writer);

/** Receives the next bytes of a document. Returns 0, or else the writer fails with RECTO_ERR_IO. */
typedef int recto_output(void* context, const char* bytes, size_t size);

/** Sends the bytes to `output` as they are made, in place of keeping them for recto_writer_take().
 *  A PDF that gains a text layer is written all at its end, and this keeps it out of memory.
 *  @since 0.2 */
RECTO_API recto_status recto_writer_set_output(recto_writer* writer, recto_output* output,
                                               void* context);

/** Says where a picture of the next page that is added was saved. Markdown, HTML and JSON link it.
 *  @since 0.2 */
RECTO_API recto_status recto_writer_link_picture(recto_writer* writer, const recto_node* block,
                                                 const char* url);

/** Adds a page. `image` is the one that it was read from, and may be NULL unless the format shows
 *  it, as PDF does. If the writing itself fails, the document is lost and later calls fail too.
 *
 *  When the format "pdf" is given a page of a PDF, it takes that whole document and adds the page's
 *  text to it. Give the pages of one document in a row, with the same `image`.
 *  @retval RECTO_ERR_ARGUMENT     It is a second page, and the format holds one.
 *  @retval RECTO_ERR_UNSUPPORTED  The PDF would lose its signature or its encryption. */
RECTO_API recto_status recto_writer_add(recto_writer* writer, const recto_page* page,
                                        const recto_image* image, recto_error** error);

/** Leaves a gap in the numbers that the next pages get, for pages that were left out. */
RECTO_API recto_status recto_writer_skip(recto_writer* writer, size_t pages);

/** Ends the document. After this it can only be taken from. */
RECTO_API recto_status recto_writer_finish(recto_writer* writer, recto_error** error);

/** Once a document is finished: a sentence for each input that had something which the document
 *  lacks, as when PDFs are joined. They last as long as the writer. NULL if `index` is too high.
 *  @since 0.2 */
RECTO_API size_t recto_writer_warning_count(const recto_writer* writer);
RECTO_API const char* recto_writer_warning(const recto_writer* writer, size_t index);

/** The bytes written since the last call, followed by a NUL that `*size` does not count. They last
 *  until the next call with this writer. `size` may be NULL. */
RECTO_API const char* recto_writer_take(recto_writer* writer, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
