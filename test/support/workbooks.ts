import { strToU8, zipSync } from 'fflate';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const TYPES = 'http://schemas.openxmlformats.org/package/2006/content-types';
const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
/** The number formats that cells can have: built-in ones by their ids, others by their codes. */
const FORMATS = [0, 22, 9, 20, 31, 46, '00000', '000\\-00', '0.0&quot; days&quot;', '[Red]0.0%', 'mmm\\ yy'];

function stylesXml() {
  const idOf = (format, place) => (typeof format === 'number' ? format : 164 + place);
  const codes = FORMATS.map((format, i) =>
    typeof format === 'string' ? `<numFmt numFmtId="${idOf(format, i)}" formatCode="${format}"/>` : '',
  );
  const styles = FORMATS.map((format, i) => `<xf numFmtId="${idOf(format, i)}"/>`);
  return `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`;
}

export function cellXml(value, place) {
  if (value === null) return '';
  if (typeof value === 'number') return `<c r="${place}"><v>${value}</v></c>`;
  if (typeof value === 'boolean') return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
  if (value.days) return `<c r="${place}" s="1"><v>${value.days}</v></c>`;
  if (value.format) return `<c r="${place}" s="${FORMATS.indexOf(value.format)}"><v>${value.value}</v></c>`;
  if (value.formula) return `<c r="${place}"><f>${value.formula}</f><v>${value.value ?? ''}</v></c>`;
  if (value.iso) return `<c r="${place}" s="1" t="d"><v>${value.iso}</v></c>`;
  if (value.startsWith('#')) return `<c r="${place}" t="e"><v>${value}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetXml(rows) {
  if (typeof rows === 'string') return rows;
  return rows
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, i) => cellXml(cell, String.fromCharCode(65 + i) + (row + 1))).join('')}</row>`,
    )
    .join('');
}

/**
 * An .xlsx file from sheets by name, each rows of cells or raw XML. `{ days }` is a date.
 * `book` is XML for the workbook's part, and `after` for the end of each sheet.
 */
export function workbook(sheets, { book = '', after = '', hidden = [] as string[] } = {}) {
  const names = Object.keys(sheets);
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${TYPES}">${Object.entries({ workbook: 'sheet.main', styles: 'styles' })
      .map(
        ([part, type]) =>
          `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
      )
      .join('')}</Types>`,
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">${book}<sheets>${names.map((name, i) => `<sheet name="${name}" state="${hidden.includes(name) ? 'hidden' : 'visible'}" sheetId="${i + 1}" r:id="s${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => `<Relationship Id="s${i}" Type="${RELATIONS}/worksheet" Target="worksheets/${i}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': stylesXml(),
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/worksheets/${i}.xml`,
        `<worksheet><sheetData>${sheetXml(sheets[name])}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
