#include "proto/channel.h"

#include <gtest/gtest.h>
#include <openssl/crypto.h>

#include <cstdlib>

#include "proto/secrets.h"

namespace blurlan {
namespace {

// Exit handlers run last first, so this one follows any that OpenSSL adds when it is first used.
[[noreturn]] void UseOpenSslAndExit() {
  std::atexit([] { std::_Exit(OPENSSL_init_crypto(0, nullptr) == 1 ? 0 : 1); });
  RandomSecret();
  SilenceGrpcLog();
  std::exit(2);
}

TEST(ChannelDeathTest, OpenSslOutlivesMainAsGrpcThreadsDo) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, in which nothing has used OpenSSL.
  EXPECT_EXIT(UseOpenSslAndExit(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace blurlan
