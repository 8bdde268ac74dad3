# shellcheck shell=bash disable=SC2154
# A part of installer/build: the .deb and the .tar.gz.
#
# jpackage's own .deb puts no command on the PATH, and adds its menu entry by a script that fails where there is no
# desktop. This one wraps jpackage's image in plain files, which dpkg alone installs and removes.

make_packages() {
  make_image --name cdc-lab --app-version "$number" --icon assets/icon/icon-256.png
  cp "$notices" "$image/cdc-lab/NOTICES.txt"
  tar --create --gzip --owner=0 --group=0 --file "$package.tar.gz" -C "$image" cdc-lab
  make_deb
}

make_deb() {
  local root=$work/deb icon size depends
  mkdir -p "$root"/{DEBIAN,opt,usr/bin}
  cp -a "$image/cdc-lab" "$root/opt"
  ln -s /opt/cdc-lab/bin/cdc-lab "$root/usr/bin/cdc-lab"
  install -D -m 644 installer/linux/cdc-lab.desktop "$root/usr/share/applications/cdc-lab.desktop"
  install -D -m 644 "$notices" "$root/usr/share/doc/cdc-lab/copyright"
  for icon in assets/icon/icon-*.png; do
    size=${icon//[^0-9]/}
    install -D -m 644 "$icon" "$root/usr/share/icons/hicolor/${size}x$size/apps/cdc-lab.png"
  done
  depends=$(linked_packages)
  # Java opens fontconfig by name, so no binary shows that need.
  cat >"$root/DEBIAN/control" <<END
Package: cdc-lab
Version: ${version/-/\~}
Architecture: $(dpkg --print-architecture)
Maintainer: CDC Lab
Section: education
Priority: optional
Installed-Size: $(du -sk "$root" | cut -f 1)
Depends: $depends, fontconfig
Description: $summary
 Type T-SQL, and a built-in engine runs it as SQL Server would. The window
 shows each change travel from its table through the log to its change table.
 It needs no SQL Server and no Java, and is independent of Microsoft.
END
  dpkg-deb --root-owner-group -Zzstd -z12 --build "$root" "$package.deb" >/dev/null
}

# The packages that the binaries link to. One renamed with t64 still provides its older name, which both old and new
# systems therefore know.
linked_packages() (
  cd "$work" || exit
  mkdir debian
  touch debian/control
  find deb -name '*.so' -exec dpkg-shlibdeps -O --warnings=0 --ignore-missing-info \
    -ldeb/opt/cdc-lab/lib/runtime/lib{,/server} {} + 2> >(grep -v "can't extract name and version" >&2) |
    sed 's/^shlibs:Depends=//; s/t64//g'
)
