import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { numbered, received, show } from './scene';

ModuleRegistry.registerModules([AllCommunityModule]);

const grid = options => root => {
  root.style.height = '320px';
  createGrid(root, {
    columnDefs: [{ field: 'order' }, { field: 'client', editable: true }, { field: 'total' }],
    rowData: numbered('Order', 200).map((order, i) => ({ order, client: ['Acme', 'Globex', 'Initech'][i % 3], total: 500 - i })),
    defaultColDef: { width: 170 },
    onSortChanged: ({ columns }) => received(`${columns[0].getColId()} ${columns[0].getSort()}`),
    onCellValueChanged: ({ data }) => received(`${data.order} ${data.client}`),
    onSelectionChanged: ({ api }) => received(api.getSelectedRows().map(row => row.order)),
    ...options,
  });
};

const WEEKS = numbered('Week', 40);

show({
  orders: grid({ rowSelection: { mode: 'multiRow' } }),
  wide: grid({ columnDefs: WEEKS.map(field => ({ field })), rowData: [Object.fromEntries(WEEKS.map((week, i) => [week, i]))] }),
});
