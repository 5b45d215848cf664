const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Places in the list of cell formats below. */
export const STYLE = { header: 1, text: 2, day: 3, dayAndTime: 4 } as const;

/** Number format 49 is the built-in one for text. */
const STYLES = `${DECLARATION}<styleSheet xmlns="${SPREADSHEET}">
<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">${[cellFormat(0), cellFormat(49, 1), cellFormat(49), cellFormat(164), cellFormat(165)].join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

function cellFormat(numberFormat: number, font = 0): string {
  return `<xf numFmtId="${numberFormat}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
}

function relationships(parts: [type: string, path: string][]): string {
  const listed = parts.map(
    ([type, path], place) => `<Relationship Id="rId${place + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${listed.join('')}</Relationships>`;
}

function contentTypes(parts: [type: string, path: string][]): string {
  const listed = parts.map(
    ([type, path]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const links = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  return `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">${links}${listed.join('')}</Types>`;
}

/** Within the folder `xl`. */
export function sheetPath(place: number): string {
  return `worksheets/sheet${place + 1}.xml`;
}

/** The files of an .xlsx besides its sheets (ECMA-376 part 1, 12.2), by path. The names must need no escaping. */
export function packageParts(names: string[]): Record<string, string> {
  const sheets = names.map((name, place) => `<sheet name="${name}" sheetId="${place + 1}" r:id="rId${place + 1}"/>`);
  const parts = names.map((_, place): [string, string] => ['worksheet', sheetPath(place)]);
  parts.push(['styles', 'styles.xml']);
  return {
    '[Content_Types].xml': contentTypes([['sheet.main', 'workbook.xml'], ...parts]),
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `${DECLARATION}<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(parts),
    'xl/styles.xml': STYLES,
  };
}

/** A sheet up to its first row, which is frozen. `widths` are in characters. */
export function sheetOpening(lastCell: string, widths: number[]): string {
  const columns = widths.map((width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`);
  return `${DECLARATION}<worksheet xmlns="${SPREADSHEET}"><dimension ref="A1:${lastCell}"/>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${columns.join('')}</cols><sheetData>`;
}

export const SHEET_CLOSING = '</sheetData></worksheet>';
