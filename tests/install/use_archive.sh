#!/bin/sh
# use_archive.sh ARCHIVE ENGINE... unpacks it in the current folder, and uses it as a student would.
set -eu
mkdir 'my tools'
tar -xzf "$1" -C 'my tools' --strip-components=1
shift
ln -s 'my tools/bin/lc3' lc3
sum='my tools/share/lc3pipe/programs/sum.asm'

for engine in "$@"; do
  ./lc3 --engine "$engine" --check 'my tools/share/lc3pipe/programs/hello.asm' | grep -x 'Hello, World!'
done
printf 'break LOOP\ncontinue\n' | ./lc3 debug "$sum" | grep 'LDR R3'
./lc3 --html page.html "$sum"
grep -q '</html>' page.html

# The loader lists where it finds each library.
if LD_DEBUG=libs ./lc3 --version 2>&1 | sed -n '/lib\/lc3pipe\/lc3$\|lc3pipe\/lib/,$p' |
  grep 'calling init' | grep -v 'my tools'; then
  echo 'The archive loads those libraries from the system.' >&2
  exit 1
fi
