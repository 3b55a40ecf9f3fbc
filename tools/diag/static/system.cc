// glibc looks up names and converts text with modules and files of the host. Those of another glibc
// version crash a static program, so the linker sends such calls here.
#include <arpa/inet.h>
#include <iconv.h>
#include <langinfo.h>
#include <netdb.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr)
extern "C" {

// libpcap parses the IPv6 addresses of a filter with this. Filters hold no names.
int __wrap_getaddrinfo(const char* node, const char* /*service*/, const addrinfo* /*hints*/,
                       addrinfo** result) {
  struct Answer {
    addrinfo info;
    sockaddr_in6 address;
  };
  sockaddr_in6 address{.sin6_family = AF_INET6};
  if (!node || inet_pton(AF_INET6, node, &address.sin6_addr) != 1) return EAI_NONAME;
  auto* answer = static_cast<Answer*>(std::malloc(sizeof(Answer)));
  if (!answer) return EAI_MEMORY;
  *answer = {{.ai_family = AF_INET6,
              .ai_addrlen = sizeof address,
              .ai_addr = reinterpret_cast<sockaddr*>(&answer->address)},
             address};
  *result = &answer->info;
  return 0;
}

void __wrap_freeaddrinfo(addrinfo* answer) {
  std::free(answer);
}

hostent* __wrap_gethostbyname(const char* /*name*/) {
  return nullptr;
}

int __wrap_getnetbyname_r(const char* /*name*/, netent* /*entry*/, char* /*buffer*/,
                          std::size_t /*size*/, netent** result, int* /*error*/) {
  *result = nullptr;
  return 0;
}

int __wrap_getprotobyname_r(const char* /*name*/, protoent* /*entry*/, char* /*buffer*/,
                            std::size_t /*size*/, protoent** result) {
  *result = nullptr;
  return 0;
}

// For ICU's plug-ins.
void* __wrap_dlopen(const char* /*file*/, int /*mode*/) {
  return nullptr;
}

iconv_t __wrap_iconv_open(const char* /*to*/, const char* /*from*/) {
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);
}

// With no locale to load, this is what makes libarchive give members' names in UTF-8.
const char* __real_nl_langinfo(nl_item item);
const char* __wrap_nl_langinfo(nl_item item) {
  return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}

const char* __wrap_setlocale(int /*category*/, const char* /*locale*/) {
  return "C";
}

// libpcap's live capture from D-Bus would need libsystemd, which has no static library.
void* dbus_create(const char* /*device*/, char* /*error*/, int* is_ours) {
  *is_ours = 0;
  return nullptr;
}

int dbus_findalldevs(void* /*devices*/, char* /*error*/) {
  return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)
