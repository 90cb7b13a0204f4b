"""Shows one folder at another, ignoring case as the disks of macOS and Windows do."""
import os
import sys

from fusepy import FUSE, Operations

STAT = ['st_atime', 'st_ctime', 'st_gid', 'st_ino', 'st_mode', 'st_mtime', 'st_nlink', 'st_size', 'st_uid']


def real(path):
    found = sys.argv[1]
    for name in filter(None, path.split('/')):
        names = os.listdir(found) if os.path.isdir(found) else []
        found = os.path.join(found, next((each for each in names if each.lower() == name.lower()), name))
    return found


def on_path(call):
    return lambda self, path, *args: call(real(path), *args)


class IgnoreCase(Operations):
    chmod, mkdir, open, rmdir, unlink, utimens = map(
        on_path, [os.chmod, os.mkdir, os.open, os.rmdir, os.unlink, os.utime]
    )

    def getattr(self, path, handle=None):
        stat = os.lstat(real(path))
        return {key: getattr(stat, key) for key in STAT}

    def readdir(self, path, handle):
        return ['.', '..', *os.listdir(real(path))]

    def create(self, path, mode):
        return os.open(real(path), os.O_RDWR | os.O_CREAT, mode)

    def read(self, path, size, offset, handle):
        return os.pread(handle, size, offset)

    def write(self, path, data, offset, handle):
        return os.pwrite(handle, data, offset)

    def truncate(self, path, size, handle=None):
        os.truncate(real(path), size)

    def release(self, path, handle):
        os.close(handle)

    def rename(self, old, new):
        os.rename(real(old), real(new))


FUSE(IgnoreCase(), sys.argv[2], use_ino=True, entry_timeout=0, attr_timeout=0)
