#include "net/http.h"

#include <curl/curl.h>
#include <string.h>

enum { CONNECT_SECONDS = 5, STALL_SECONDS = 30, MOST_REDIRECTS = 10, POLL_MILLISECONDS = 50 };

// libcurl pushes bytes and a source is pulled, so each request has a multi handle that `read`
// drives until something has arrived.
typedef struct {
  CURLM *multi;
  CURL *easy;
  cn_job *job; // of the read under way
  cn_buffer arrived;
  size_t start; // unread bytes are arrived.data[start .. arrived.size)
  bool ended;
  char url[];
} request;

static size_t receive(char *data, size_t size, size_t count, void *state) {
  request *self = state;
  return cn_buffer_append(self->job, &self->arrived, data, size * count) == CN_OK ? size * count
                                                                                  : 0;
}

static cn_status outcome(cn_job *job, request *self) {
  int left;
  const CURLMsg *message = curl_multi_info_read(self->multi, &left);
  CURLcode code = message ? message->data.result : CURLE_RECV_ERROR;
  if (code == CURLE_OK)
    return CN_OK;
  long status = 0;
  curl_easy_getinfo(self->easy, CURLINFO_RESPONSE_CODE, &status);
  if (code == CURLE_HTTP_RETURNED_ERROR)
    return CN_FAIL(job, "cannot download %s: the server answered %ld", self->url, status);
  return CN_FAIL(job, "cannot download %s: %s", self->url, curl_easy_strerror(code));
}

// Moves the transfer on, waiting briefly if nothing has come.
static cn_status advance(cn_job *job, request *self) {
  int running;
  CURLMcode code = curl_multi_perform(self->multi, &running);
  if (code == CURLM_OK && running && self->arrived.size == 0)
    code = curl_multi_poll(self->multi, NULL, 0, POLL_MILLISECONDS, NULL);
  if (code != CURLM_OK)
    return CN_FAIL(job, "cannot download %s: %s", self->url, curl_multi_strerror(code));
  CN_TRY(cn_poll(job));
  self->ended = !running;
  return running ? CN_OK : outcome(job, self);
}

static cn_status read_body(cn_job *job, void *state, char *data, size_t size, size_t *got) {
  request *self = state;
  self->job = job;
  if (self->start == self->arrived.size)
    self->start = self->arrived.size = 0;
  while (self->arrived.size == 0 && !self->ended)
    CN_TRY(advance(job, self));
  *got = CN_MIN(size, self->arrived.size - self->start);
  if (*got)
    memcpy(data, self->arrived.data + self->start, *got);
  self->start += *got;
  return CN_OK;
}

static void close_request(void *state) {
  request *self = state;
  if (self->multi && self->easy)
    curl_multi_remove_handle(self->multi, self->easy);
  curl_easy_cleanup(self->easy);
  curl_multi_cleanup(self->multi);
  free(self->arrived.data);
  free(self);
}

static void configure(request *self) {
  CURL *easy = self->easy;
  curl_easy_setopt(easy, CURLOPT_URL, &self->url[0]);
  curl_easy_setopt(easy, CURLOPT_USERAGENT, "connote");
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, self);
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(easy, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
  curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); // never wait for a name server that is silent
#else
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
}

cn_status cn_http_open(cn_job *job, const char *url, cn_source *source) {
  request *self = cn_alloc(job, 1, sizeof *self + strlen(url) + 1);
  if (!self)
    return CN_FAILED;
  memcpy(self->url, url, strlen(url) + 1);
#pragma omp critical(cn_curl_start) // the first handle sets libcurl up, which old versions race on
  self->easy = curl_easy_init();
  self->multi = curl_multi_init();
  if (self->easy)
    configure(self);
  if (!self->easy || !self->multi || curl_multi_add_handle(self->multi, self->easy) != CURLM_OK) {
    close_request(self);
    return CN_FAIL(job, "cannot download %s: libcurl did not start", url);
  }
  *source = (cn_source){self, read_body, close_request};
  return CN_OK;
}
