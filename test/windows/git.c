// A git.exe that has Linux git do the work, through git-server.mjs. It is not Git for Windows.
// Sends: the folder, each argument and each variable, tagged and ended by NUL, an empty field, stdin.
// Gets: three 32-bit numbers (exit code, size of stdout, size of stderr), then both streams.
#include <winsock2.h>
#include <windows.h>

static SOCKET server;
static char buffer[1 << 17];

static void field(const char *tag, const wchar_t *text) {
  send(server, tag, 1, 0);
  send(server, buffer, WideCharToMultiByte(CP_UTF8, 0, text, -1, buffer, sizeof buffer, NULL, NULL), 0);
}

static void relay(DWORD stream, int size) {
  while (size > 0) {
    DWORD written;
    int got = recv(server, buffer, min(size, 4096), 0);
    if (got <= 0) ExitProcess(125);
    WriteFile(GetStdHandle(stream), buffer, got, &written, NULL);
    size -= got;
  }
}

int wmain(int count, wchar_t **words) {
  WSADATA sockets;
  WSAStartup(MAKEWORD(2, 2), &sockets);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(9418)};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  server = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(server, (struct sockaddr *)&address, sizeof address) != 0) return 125;

  static wchar_t folder[32768];
  GetCurrentDirectoryW(32768, folder);
  field("F", folder);
  for (int at = 1; at < count; at++) field("A", words[at]);
  for (wchar_t *each = GetEnvironmentStringsW(); *each; each += wcslen(each) + 1) field("V", each);
  send(server, "", 1, 0);
  DWORD size;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, 4096, &size, NULL) && size > 0) {
    send(server, buffer, size, 0);
  }
  shutdown(server, SD_SEND);

  int answer[3];
  if (recv(server, (char *)answer, sizeof answer, MSG_WAITALL) != sizeof answer) return 125;
  relay(STD_OUTPUT_HANDLE, answer[1]);
  relay(STD_ERROR_HANDLE, answer[2]);
  return answer[0];
}
