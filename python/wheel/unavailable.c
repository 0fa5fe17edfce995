/* Takes the place of two libraries that are under the GPL, so that a wheel holds neither. Debian's
 * libheif links x265, to write HEIC, which Recto never does. Its libtiff links JBIG-KIT, and now
 * reports an error for a page in JBIG. */
#include <stddef.h>

/* X265_API names it: the name ends in a number that changes with each release. */
const void* X265_API(void) { return NULL; }

int jbg_dec_in(void) { return 1; /* Any result but 0 is a failure. */ }
const char* jbg_strerror(void) { return "the Python wheel has no decoder for JBIG"; }

/* libtiff calls these around that failure, or only to write JBIG. */
int jbg_newlen(void) { return 0; }
unsigned long jbg_dec_getsize(void) { return 0; }
unsigned char* jbg_dec_getimage(void) { return NULL; }
void jbg_dec_init(void) {}
void jbg_dec_free(void) {}
void jbg_enc_init(void) {}
void jbg_enc_out(void) {}
void jbg_enc_free(void) {}
