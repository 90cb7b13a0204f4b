// A git.exe that has Linux git do the work, through git-server.mjs. It is not Git for Windows.
// Sends: the folder, each argument and each variable, tagged and ended by NUL, an empty field, stdin.
// Gets: pairs of 32-bit numbers. After 1 or 2 and a size come bytes of that stream; after 0, the exit code.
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

static DWORD WINAPI send_input(void *unused) {
  char input[4096];
  DWORD size;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), input, sizeof input, &size, NULL) && size > 0) {
    send(server, input, size, 0);
  }
  return shutdown(server, SD_SEND);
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
  CreateThread(NULL, 0, send_input, NULL, 0, NULL);

  int frame[2];
  while (recv(server, (char *)frame, sizeof frame, MSG_WAITALL) == sizeof frame) {
    if (frame[0] == 0) ExitProcess(frame[1]);
    relay(frame[0] == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE, frame[1]);
  }
  ExitProcess(125);
}
