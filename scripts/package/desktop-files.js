import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/shell.js';
import { fileTypes, manifest } from './identity.js';

const entry = `[Desktop Entry]
Type=Application
Name=${manifest.productName}
Comment=${manifest.description}
Exec=tiltyard open %F
Icon=tiltyard
Terminal=false
Categories=Education;ComputerScience;
MimeType=${fileTypes.map(({ mimeType }) => `${mimeType};`).join('')}
StartupWMClass=tiltyard
`;

const mimeType = ({ mimeType: type, name, ext }) => `  <mime-type type="${type}">
    <comment>${name}</comment>
    <icon name="tiltyard"/>
    <glob pattern="*.${ext}"/>
  </mime-type>
`;

const mimeTypes = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${fileTypes.map(mimeType).join('')}</mime-info>
`;

/** What makes Tiltyard known to a Linux desktop, by its path below /usr/share or ~/.local/share. */
export function desktopFiles() {
  return {
    'applications/tiltyard.desktop': entry,
    'mime/packages/tiltyard.xml': mimeTypes,
    'icons/hicolor/scalable/apps/tiltyard.svg': readFileSync(join(root, 'assets', 'icon.svg')),
  };
}
