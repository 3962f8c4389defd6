#include "net/download.h"

#include "io/writer.h"
#include "net/http.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <strings.h>

static cn_status fail_wrong_file(cn_job *job, const cn_download *download, const char *what) {
  return CN_FAIL(job, "%s is not the expected file (its %s differs)", download->url, what);
}

static cn_status verify(cn_job *job, const cn_download *download, EVP_MD_CTX *hash) {
  unsigned char digest[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  char text[2 * EVP_MAX_MD_SIZE + 1] = "";
  EVP_DigestFinal_ex(hash, digest, &size);
  for (size_t i = 0; i < size; i++)
    snprintf(text + 2 * i, 3, "%02x", digest[i]);
  return size && strcasecmp(text, download->sha256) == 0
             ? CN_OK
             : fail_wrong_file(job, download, "SHA-256");
}

static cn_status copy(cn_job *job, const cn_download *download, cn_source body, EVP_MD_CTX *hash,
                      cn_writer *writer) {
  if (!hash || !EVP_DigestInit_ex(hash, EVP_sha256(), NULL))
    return CN_FAIL(job, "libcrypto cannot compute SHA-256");
  for (;;) {
    char data[1 << 16];
    size_t got;
    CN_TRY(body.read(job, body.state, data, sizeof data, &got));
    if (got == 0)
      return verify(job, download, hash);
    if (cn_writer_size(writer) + got > download->bytes)
      return fail_wrong_file(job, download, "size");
    EVP_DigestUpdate(hash, data, got);
    CN_TRY(cn_writer_put(job, writer, data, got));
    cn_report(job, (cn_progress){.stage = "downloading",
                                 .unit = "bytes",
                                 .done = (double)cn_writer_size(writer),
                                 .total = (double)download->bytes});
  }
}

cn_status cn_download_run(cn_job *job, const cn_download *download, const char *path) {
  cn_source body;
  CN_TRY(cn_http_open(job, download->url, &body));
  EVP_MD_CTX *hash = EVP_MD_CTX_new();
  cn_writer *writer = NULL;
  cn_status status = cn_writer_open(job, path, &writer);
  if (status == CN_OK)
    status = copy(job, download, body, hash, writer);
  EVP_MD_CTX_free(hash);
  body.close(body.state);
  return cn_writer_close(job, writer, status);
}
