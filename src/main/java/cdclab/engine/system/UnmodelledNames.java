package cdclab.engine.system;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.SystemProcedure;
import cdclab.engine.sql.builtin.SystemView;
import java.util.List;

/** What SQL Server has and the lab does not model. Using one is error 40510, rather than an unknown name. */
final class UnmodelledNames {
    private static final String FUNCTIONS = """
            @@connections @@cpu_busy @@idle @@io_busy @@options @@pack_received @@pack_sent @@packet_errors @@procid @@remserver
            @@lock_timeout @@max_connections @@textsize @@timeticks @@total_errors @@total_read @@total_write applock_mode applock_test approx_percentile_cont
            approx_percentile_disc assemblyproperty certencoded collationproperty columns_updated compress connectionproperty
            context_info crypt_gen_random current_request_id cursor_status decompress
            decryptbycert decryptbykey decryptbypassphrase encryptbycert encryptbykey encryptbypassphrase eventdata file_id
            file_idex file_name filegroupproperty fileproperty formatmessage getansinull grouping grouping_id
            host_id index_col indexkey_property isjson json_array
            json_modify json_object json_path_exists json_query json_value key_guid key_id loginproperty min_active_rowversion
            object_definition original_db_name parse percentile_cont percentile_disc permissions
            pwdcompare pwdencrypt session_context sessionproperty sql_variant_property stats_date
            textptr textvalid trigger_nestlevel try_parse typeproperty
            filegroup_id filegroup_name bit_count get_bit set_bit left_shift right_shift soundex difference string_escape date_bucket
            """;
    private static final String ROWSETS = """
            containstable freetexttable opendatasource openjson openquery openrowset openxml
            information_schema.check_constraints information_schema.constraint_column_usage information_schema.parameters
            information_schema.referential_constraints information_schema.routines information_schema.views
            sys.allocation_units sys.data_spaces sys.dm_db_index_physical_stats sys.dm_db_index_usage_stats
            sys.dm_exec_connections sys.dm_exec_query_stats sys.dm_exec_requests sys.dm_exec_sql_text
            sys.dm_io_virtual_file_stats sys.dm_os_performance_counters sys.dm_os_sys_info sys.dm_os_wait_stats sys.dm_tran_locks
            sys.extended_properties sys.fn_listextendedproperty
            sys.fn_builtin_permissions sys.fn_my_permissions sys.login_token sys.user_token sys.messages sys.parameters sys.partition_functions
            sys.partition_schemes sys.sequences sys.servers sys.sql_expression_dependencies sys.stats sys.synonyms sys.sysindexes
            sys.sysprocesses sys.systypes sys.time_zone_info
            """;
    private static final String PROCEDURES = """
            sys.sp_flush_commit_table_on_demand sys.sp_flush_ct_internal_table_on_demand sys.sp_addlogin sys.sp_adduser
            sys.sp_change_users_login sys.sp_dropuser sys.sp_grantdbaccess sys.sp_helprole sys.sp_helprolemember
            sys.sp_helprotect sys.sp_helpsrvrolemember sys.sp_helpuser
            sys.sp_addlinkedserver sys.sp_addmessage sys.sp_columns sys.sp_depends sys.sp_describe_first_result_set
            sys.sp_getapplock sys.sp_helpconstraint sys.sp_helpdb sys.sp_helptext sys.sp_lock
            sys.sp_msforeachdb sys.sp_msforeachtable sys.sp_releaseapplock sys.sp_replicationdboption sys.sp_set_session_context
            sys.sp_tables sys.sp_who sys.sp_who2 sys.sp_dropextendedproperty
            """;

    private UnmodelledNames() {}

    /** For a name that no declaration has. */
    static void refuse(Class<? extends Builtin> kind, String name) {
        String names = kind == SystemView.class ? ROWSETS : kind == SystemProcedure.class ? PROCEDURES : FUNCTIONS;
        String key = Collation.key(name);
        if (names.contains(key) && List.of(names.split("\\s", -1)).contains(key)) {
            throw SqlError.NOT_SUPPORTED.raise(name);
        }
    }
}
