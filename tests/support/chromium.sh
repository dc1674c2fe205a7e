#!/usr/bin/env bash
# Chromium, without the two pages of its own that each new window loads for its address bar, which
# cost more than ours. They join Playwright's list here, since a second switch would replace it.
switch=--disable-features=
exec "${CHROMIUM:-/usr/bin/chromium}" "${@/#$switch/${switch}WebUIOmniboxPopup,WebUIOmniboxAimPopup,}"
