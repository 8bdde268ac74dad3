# shellcheck shell=bash disable=SC2154
# A part of installer/build: the .dmg and the .tar.gz.

# jpackage refuses a version that starts with 0 here, so it is given this one, and the real one is written in after.
stand_in_version=1.0.0

make_packages() {
  local app="$image/CDC Lab.app" key
  touch "$work/console.properties"
  make_image --name 'CDC Lab' --app-version "$stand_in_version" --icon assets/icon/icon.icns \
    --mac-package-identifier cdclab --add-launcher "cdc-lab=$work/console.properties"
  cp "$notices" "$app/Contents/Resources/NOTICES.txt"
  for key in CFBundleShortVersionString CFBundleVersion; do
    plutil -replace "$key" -string "$number" "$app/Contents/Info.plist"
  done
  # Apple silicon runs only signed code. This signature names nobody.
  codesign --force --deep --sign - "$app"
  tar -czf "$package.tar.gz" -C "$image" 'CDC Lab.app'
  jpackage --type dmg --app-image "$app" --name 'CDC Lab' --app-version "$stand_in_version" "${about[@]}" \
    --icon assets/icon/icon.icns --dest "$work"
  mv "$work"/*.dmg "$package.dmg"
}
