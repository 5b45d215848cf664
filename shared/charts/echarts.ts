import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridSimpleComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components';
import { use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';

// Only what the charts use: the rest of ECharts would slow the start of the app and of every command.
use([CustomChart, LineChart, ScatterChart, GridSimpleComponent, LegendPlainComponent, TooltipComponent, SVGRenderer]);

export { init } from 'echarts/core';
