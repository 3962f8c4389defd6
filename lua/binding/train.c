#include "binding/train.h"

#include "base/bounds.h"
#include "train/kernel.h"
#include "train/partition.h"
#include "train/text.h"

#include <string.h>

bind_training bind_training_begin(lua_State *L, int index) {
  bind_training training = {
      .options = {.vector_size = bind_size_field(L, index, "vector_size", 1, CN_MAX_VECTOR_SIZE),
                  .window = bind_size_field(L, index, "window", 1, CN_MAX_WINDOW),
                  .negative = bind_size_field(L, index, "negative", 1, CN_MAX_NEGATIVES),
                  .epochs = bind_size_field(L, index, "epochs", 1, CN_MAX_EPOCHS),
                  .min_count = bind_size_field(L, index, "min_count", 0, SIZE_MAX),
                  .seed = bind_size_field(L, index, "seed", 0, SIZE_MAX),
                  .sample = bind_number_field(L, index, "sample"),
                  .alpha = bind_number_field(L, index, "alpha"),
                  .parts = bind_size_field(L, index, "parts", 1, CN_MAX_PARTS),
                  .group = bind_size_field(L, index, "group", 1, CN_MAX_GROUP)}};
  const char *folder = bind_text_field(L, index, "checkpoint");
  const char *identity = bind_text_field(L, index, "identity");
  if (folder && identity)
    training.options.checkpoint = (cn_checkpoint_options){
        folder, {identity, strlen(identity)}, bind_number_field(L, index, "checkpoint_every")};
  int threads = bind_threads_field(L, index);
  training.losses = bind_array(L, training.options.epochs, sizeof *training.losses);
  training.model = bind_new(L, &bind_model_class);
  training.job = bind_begin(threads);
  return training;
}

int bind_training_end(lua_State *L, const bind_training *training, cn_status status) {
  bind_end(L, &training->job, status);
  bind_account_model(L, training->model);
  lua_createtable(L, (int)training->options.epochs, 0);
  for (size_t epoch = 0; epoch < training->options.epochs; epoch++) {
    lua_pushnumber(L, training->losses[epoch]);
    lua_rawseti(L, -2, (lua_Integer)epoch + 1);
  }
  return 2;
}
